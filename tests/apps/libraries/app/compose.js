import { Text } from 'react-native';

export default function Compose() {
  return <Text style={{ margin: 80 }}>An empty draft</Text>;
}
