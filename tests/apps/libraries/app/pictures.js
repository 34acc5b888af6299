import Ionicons from '@expo/vector-icons/Ionicons';
import { Image } from 'expo-image';
import { LinearGradient } from 'expo-linear-gradient';
import { useState } from 'react';
import { requireNativeComponent, Text, View } from 'react-native';
import Svg, {
  Circle,
  Defs,
  G,
  LinearGradient as Gradient,
  Path,
  Rect,
  Stop,
  Text as Label,
} from 'react-native-svg';

const Gauge = requireNativeComponent('FuelGauge');
const SQUARE = { width: 100, height: 100 };
const GREEN = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"><rect width="8" height="4" fill="lime"/></svg>',
)}`;

export default function Pictures() {
  const [heard, hear] = useState('nothing');
  const [failure, fail] = useState('');
  return (
    <View>
      <Text testID="heard">{heard}</Text>
      <Text testID="failure">{failure}</Text>
      <Image
        testID="photo"
        alt="A lawn"
        source={GREEN}
        style={SQUARE}
        onLoad={({ source }) => hear(`loaded ${source.width}x${source.height}`)}
      />
      <Image source="data:text/plain,words" style={{ height: 1 }} onError={({ error }) => fail(error)} />
      <Svg testID="chart" {...SQUARE} viewBox="0 0 50 50">
        <Defs>
          <Gradient id="dusk">
            <Stop offset="0" stopColor="orange" />
            <Stop offset="1" stopColor="purple" />
          </Gradient>
        </Defs>
        <Rect width="50" height="10" fill="url(#dusk)" />
        <G fill="red" transform="translate(25 25)">
          <Circle r="10" />
        </G>
        <Path d="M2 48 L48 48" stroke="blue" strokeWidth="2" />
        <Label x="2" y="44" fontSize="8">
          {'1 < 2'}
        </Label>
      </Svg>
      <LinearGradient
        testID="sky"
        colors={['blue', 'blue', 'white']}
        locations={[0, 0.6, 1]}
        style={SQUARE}
      />
      <Ionicons testID="icon" name="square" size={100} color="fuchsia" style={SQUARE} />
      <Gauge testID="gauge" style={SQUARE} />
    </View>
  );
}
