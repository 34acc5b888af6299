// The commands of a plain View.

/** @import { StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ inert }) => ({
  // Android's ripple, and the focus of a hardware keyboard.
  views: { RCTView: { commands: inert('hotspotUpdate', 'setPressed', 'focus', 'blur') } },
});
