import { Stack, useLocalSearchParams } from 'expo-router';
import { useState } from 'react';
import { Button, Text } from 'react-native';

export default function Post() {
  const { id } = useLocalSearchParams();
  const [isSaved, setSaved] = useState(false);
  const headerRight = () => <Button title="Save" onPress={() => setSaved(true)} />;
  return (
    <>
      <Stack.Screen options={{ title: `Post ${id}`, headerRight }} />
      <Text>{isSaved ? 'Saved' : 'Not saved'}</Text>
    </>
  );
}
