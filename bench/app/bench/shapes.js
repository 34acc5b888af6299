// What stands below the controls. Each shape ends in a Text with the testID "last".
import { useState } from 'react';
import { StyleSheet, Text, View } from 'react-native';

const ROWS_PER_SECTION = 50;

const styles = StyleSheet.create({ row: { height: 24, paddingHorizontal: 16 } });
const numbers = (count) => Array.from({ length: count }, (_, index) => index);

function Last() {
  const [text] = useState('The last line');
  return <Text testID="last">{text}</Text>;
}

export function Row({ number }) {
  return (
    <View style={styles.row}>
      <Text>{`Row ${number}`}</Text>
    </View>
  );
}

function Section({ first, count }) {
  return (
    <View>
      {numbers(count).map((index) => (
        <Row key={index} number={first + index} />
      ))}
    </View>
  );
}

// In sections, because the baseline finds nothing after a few thousand siblings.
function Sections({ size }) {
  const firsts = numbers(Math.ceil(size / ROWS_PER_SECTION)).map((index) => index * ROWS_PER_SECTION);
  return [
    ...firsts.map((first) => (
      <Section key={first} first={first} count={Math.min(ROWS_PER_SECTION, size - first)} />
    )),
    <Last key="last" />,
  ];
}

function Siblings({ size }) {
  return [...numbers(size).map((number) => <Row key={number} number={number} />), <Last key="last" />];
}

function Levels({ size }) {
  return size > 0 ? <Levels size={size - 1} /> : <Last />;
}

export const shapes = { sections: Sections, siblings: Siblings, levels: Levels };
