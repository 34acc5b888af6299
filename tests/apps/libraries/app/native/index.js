import { Text } from 'react-native';

export default function Inbox() {
  return <Text style={{ margin: 80 }}>No mail</Text>;
}
