// Views built from JSON, so that a test shows its styles beside the pixels or the events that it expects.
import { createElement, useEffect } from 'react';
import * as RN from 'react-native';
import { SafeAreaProvider, SafeAreaView } from 'react-native-safe-area-context';

const KINDS = { SafeAreaProvider, SafeAreaView, Unknown: RN.requireNativeComponent('LabMap') };
const HALVES = require('../assets/halves.png');

const note = (...what) => void globalThis.lab.seen.push(what);

/** A node is a string or [kind, props, ...children]. Of the props, "note" is a handler and "halves" an asset. */
function build(node) {
  if (typeof node === 'string') return node;
  const [kind, given, ...children] = node;
  const props = { ...given };
  for (const name in given) {
    if (given[name] === 'halves') props[name] = HALVES;
    if (given[name] === 'note')
      props[name] = (event) =>
        note(name, { ...event?.nativeEvent, touches: null, changedTouches: null, targetTouches: null });
    if (name === 'refreshControl') props[name] = build(given[name]);
  }
  return createElement(KINDS[kind] ?? RN[kind], props, ...children.map(build));
}

export function Stage({ nodes }) {
  const style = { marginTop: 100, width: 200, height: 200, backgroundColor: 'white' };
  return build(['View', { testID: 'stage', style }, ...nodes]);
}

export function Page({ nodes }) {
  return build(['View', { style: { flex: 1 } }, ...nodes]);
}

export function Listeners({ takesBack }) {
  const { width, height } = RN.useWindowDimensions();
  const scheme = RN.useColorScheme();
  useEffect(() => {
    const subscriptions = [
      RN.AppState.addEventListener('change', (state) => note('state', state)),
      RN.Linking.addEventListener('url', ({ url }) => note('url', url)),
      RN.BackHandler.addEventListener('hardwareBackPress', () => note('back') || takesBack),
    ];
    return () => subscriptions.forEach((subscription) => subscription.remove());
  }, [takesBack]);
  return <RN.Text testID="facts">{`${width}x${height} ${scheme}`}</RN.Text>;
}

export function Slider() {
  const { panHandlers } = RN.PanResponder.create({
    onStartShouldSetPanResponder: () => true,
    onPanResponderRelease: (_event, { dy }) => note('released', Math.round(dy)),
  });
  return (
    <RN.ScrollView onScroll={() => note('scrolled')}>
      <RN.View {...panHandlers} style={{ height: 2000 }} />
    </RN.ScrollView>
  );
}
