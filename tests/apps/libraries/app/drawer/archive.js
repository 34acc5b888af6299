import { Text } from 'react-native';

export default function Archive() {
  return <Text style={{ margin: 80 }}>Old books</Text>;
}
