import { FlashList } from '@shopify/flash-list';
import { useState } from 'react';
import { Pressable, Text } from 'react-native';

const ROWS = Array.from({ length: 300 }, (_, index) => index);

export default function List() {
  const [heard, hear] = useState('nothing');
  const row = ({ item }) => (
    <Pressable style={{ height: 60 }} onPress={() => hear(`row ${item}`)}>
      <Text>Row {item}</Text>
    </Pressable>
  );
  return (
    <>
      <Text testID="heard">{heard}</Text>
      <FlashList testID="rows" data={ROWS} renderItem={row} />
    </>
  );
}
