import Constants from 'expo-constants';
import { Link } from 'expo-router';
import { Text, View } from 'react-native';

export default function Home() {
  return (
    <View style={{ padding: 16, gap: 16 }}>
      <Text>Flavour: {Constants.expoConfig.extra.flavour}</Text>
      <Link href="/post/7">Read post 7</Link>
      <Link href="/compose">Write</Link>
    </View>
  );
}
