import { Text } from 'react-native';

export default function Shelf() {
  return <Text style={{ margin: 80 }}>Three books</Text>;
}
