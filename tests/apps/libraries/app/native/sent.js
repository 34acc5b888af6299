import { Text } from 'react-native';

export default function Sent() {
  return <Text style={{ margin: 80 }}>Nothing sent</Text>;
}
