import { useState } from 'react';
import { Text, View } from 'react-native';
import {
  Directions,
  Gesture,
  GestureDetector,
  GestureHandlerRootView,
  Pressable,
  RectButton,
  ScrollView,
  State,
  TapGestureHandler,
} from 'react-native-gesture-handler';
import ReanimatedSwipeable from 'react-native-gesture-handler/ReanimatedSwipeable';
import Animated, { runOnJS, useAnimatedStyle, useSharedValue } from 'react-native-reanimated';

const BOX = { height: 60, margin: 4, justifyContent: 'center', backgroundColor: '#dde' };

export default function Gestures() {
  const [heard, hear] = useState('nothing');
  const x = useSharedValue(0);
  const moved = useAnimatedStyle(() => ({ transform: [{ translateX: x.value }] }));
  const pan = Gesture.Pan()
    .activeOffsetX([-10, 10])
    .onChange((event) => void (x.value = event.translationX))
    .onEnd((event) => runOnJS(hear)(`pan ${Math.round(event.translationX)}`));
  const says = (gesture, text) => gesture.runOnJS(true).onStart(() => hear(text));
  const taps = Gesture.Exclusive(
    says(Gesture.Tap().numberOfTaps(2), 'double tap'),
    says(Gesture.LongPress(), 'long press'),
    says(Gesture.Tap(), 'single tap'),
  );
  return (
    <GestureHandlerRootView>
      <ScrollView>
        <Text testID="heard">{heard}</Text>
        <GestureDetector gesture={taps}>
          <View style={BOX}>
            <Text>Taps</Text>
          </View>
        </GestureDetector>
        <GestureDetector gesture={pan}>
          <Animated.View testID="handle" style={[BOX, { width: 100 }, moved]} />
        </GestureDetector>
        <GestureDetector gesture={says(Gesture.Fling().direction(Directions.LEFT), 'fling')}>
          <View testID="card" style={BOX} />
        </GestureDetector>
        <GestureDetector gesture={says(Gesture.Tap().enabled(false), 'disabled tap')}>
          <View testID="off" style={BOX} />
        </GestureDetector>
        <TapGestureHandler
          onHandlerStateChange={({ nativeEvent }) => nativeEvent.state === State.ACTIVE && hear('old tap')}
        >
          <View testID="old" style={BOX} />
        </TapGestureHandler>
        <RectButton testID="rect" style={BOX} onPress={() => hear('rect button')}>
          <Text>Rect</Text>
        </RectButton>
        <Pressable testID="pressable" style={BOX} onPress={() => hear('pressable')}>
          <Text>Pressable</Text>
        </Pressable>
        <ReanimatedSwipeable
          renderRightActions={() => (
            <RectButton style={[BOX, { width: 90 }]} onPress={() => hear('deleted')}>
              <Text>Delete</Text>
            </RectButton>
          )}
        >
          <View testID="row" style={[BOX, { margin: 0, height: 68 }]}>
            <Text>A row</Text>
          </View>
        </ReanimatedSwipeable>
      </ScrollView>
    </GestureHandlerRootView>
  );
}
