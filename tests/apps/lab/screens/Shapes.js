import { useState } from 'react';
import { Pressable, ScrollView, Text, View } from 'react-native';

export function Siblings({ count }) {
  const [pressed, setPressed] = useState(null);
  return (
    <ScrollView testID="siblings">
      {Array.from({ length: count }, (_, index) => (
        <Text
          key={index}
          style={{ height: 30 }}
          testID={index === count - 1 ? 'last' : undefined}
          onPress={index === count - 1 ? () => setPressed(index) : undefined}
        >
          {`Row ${index}${pressed === index ? ' pressed' : ''}`}
        </Text>
      ))}
    </ScrollView>
  );
}

function Level({ left }) {
  if (left > 0) return <Level left={left - 1} />;
  return (
    <Pressable testID="bottom" onPress={() => globalThis.lab.seen.push('bottom')}>
      <Text>At the bottom</Text>
    </Pressable>
  );
}

export function Deep({ levels }) {
  return (
    <View>
      <Level left={levels} />
    </View>
  );
}

export function Words({ texts }) {
  return (
    <View>
      {texts.map((text, index) => (
        <Text key={index} testID={index === 0 ? text : undefined}>
          {text}
        </Text>
      ))}
    </View>
  );
}
