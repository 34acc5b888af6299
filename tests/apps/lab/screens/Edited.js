// Tests change this file while the app runs, and put it back.
import { Text } from 'react-native';

export default function Edited() {
  return <Text testID="edited">first draft</Text>;
}

// Not an export, so that Fast Refresh can replace this file with no reload.
Edited.complain = (message) => console.warn(message); // complained
