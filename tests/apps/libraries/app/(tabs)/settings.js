import { Text } from 'react-native';

export default function Settings() {
  return <Text style={{ margin: 80 }}>Nothing to set</Text>;
}
