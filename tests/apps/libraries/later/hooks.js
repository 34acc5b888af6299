// The hooks of react-native-gesture-handler 3, which this app's own release lacks.

import { useState } from 'react';
import { Text, View } from 'react-native';
import {
  GestureDetector,
  GestureHandlerRootView,
  usePanGesture,
  useTapGesture,
} from 'react-native-gesture-handler';
import { runOnJS } from 'react-native-reanimated';

export default function Hooks() {
  const [heard, hear] = useState('nothing');
  const tap = useTapGesture({ runOnJS: true, onActivate: () => hear('tap') });
  const pan = usePanGesture({
    onDeactivate: (event) => runOnJS(hear)(`pan ${Math.round(event.translationX)}`),
  });
  return (
    <GestureHandlerRootView>
      <Text testID="heard">{heard}</Text>
      <GestureDetector gesture={tap}>
        <View testID="tapped" style={{ height: 100 }} />
      </GestureDetector>
      <GestureDetector gesture={pan}>
        <View testID="panned" style={{ height: 100 }} />
      </GestureDetector>
    </GestureHandlerRootView>
  );
}
