// Text's onTextLayout. The host measures and paints the text itself.

/** @import { StandIn, View } from '../../types' */

/** @type {StandIn} */
module.exports = ({ defer, raise, request, setState, boxOf }) => {
  /** @param {View} view */
  function reportLines(view) {
    if (!view.props.onTextLayout) return;
    defer(async () => {
      if (!boxOf(view)) return;
      const lines = await request('textLines', view.tag);
      const reported = JSON.stringify(lines);
      if (reported === view.state.reported) return;
      setState(view, { reported });
      raise(view, 'topTextLayout', { lines });
    });
  }
  const text = { laidOut: reportLines, updated: reportLines, childrenChanged: reportLines };
  return { views: { RCTText: text, RCTSelectableText: text } };
};
