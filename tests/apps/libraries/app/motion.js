import { useEffect, useState } from 'react';
import { Animated as CoreAnimated, Button, Text, View } from 'react-native';
import Animated, {
  FadeIn,
  FadeOut,
  useAnimatedScrollHandler,
  runOnJS,
  runOnUI,
  useAnimatedStyle,
  useSharedValue,
  withRepeat,
  withSpring,
  withTiming,
} from 'react-native-reanimated';

function Spinner() {
  const turn = useSharedValue(0);
  useEffect(() => turn.set(withRepeat(withTiming(360), -1)), [turn]);
  const style = useAnimatedStyle(() => ({ transform: [{ rotate: `${turn.value}deg` }] }));
  return <Animated.View style={[{ width: 20, height: 20, backgroundColor: 'teal' }, style]} />;
}

export default function Motion() {
  const [heard, hear] = useState('nothing');
  const [hasNote, setNote] = useState(false);
  const [core] = useState(() => new CoreAnimated.Value(0));
  const width = useSharedValue(50);
  const opacity = useSharedValue(1);
  const bar = useAnimatedStyle(() => ({ width: width.value }));
  const fading = useAnimatedStyle(() => ({ opacity: withSpring(opacity.value, { duration: 200 }) }));
  const onScroll = useAnimatedScrollHandler((event) => runOnJS(hear)(`scrolled ${event.contentOffset.y}`));
  const says = (text) => (finished) => {
    'worklet';
    runOnJS(hear)(`${text} ${finished}`);
  };
  const slide = CoreAnimated.timing(core, { toValue: 100, duration: 100, useNativeDriver: true });
  return (
    <View>
      <Text testID="heard">{heard}</Text>
      <Spinner />
      <Button title="Grow" onPress={() => width.set(withTiming(200, {}, says('grown')))} />
      <Button title="Fade" onPress={() => opacity.set(0)} />
      <Button title="Note" onPress={() => setNote(!hasNote)} />
      <Button title="Slide" onPress={() => slide.start(({ finished }) => hear(`slid ${finished}`))} />
      <Button title="Misuse" onPress={() => runOnUI(() => hear('from the wrong thread'))()} />
      <Animated.View testID="bar" style={[{ height: 10, backgroundColor: 'tomato' }, bar]} />
      <CoreAnimated.View
        testID="slider"
        style={{ width: 10, height: 10, transform: [{ translateX: core }] }}
      />
      <Animated.Text style={fading}>Soon gone</Animated.Text>
      {hasNote && (
        <Animated.Text
          entering={FadeIn.withCallback(says('entered'))}
          exiting={FadeOut.withCallback(says('left'))}
        >
          A note
        </Animated.Text>
      )}
      <Animated.ScrollView testID="pages" style={{ height: 100 }} onScroll={onScroll}>
        <View style={{ height: 1000 }} />
      </Animated.ScrollView>
    </View>
  );
}
