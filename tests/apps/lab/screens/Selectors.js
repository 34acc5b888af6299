import { Component, createContext, forwardRef, memo } from 'react';
import { Animated, Button, FlatList, Pressable, Switch, Text, TextInput, View } from 'react-native';

const Theme = createContext('light');

const Field = forwardRef(function Field({ label, ...rest }, ref) {
  return (
    <View>
      <Text>{label}</Text>
      <TextInput ref={ref} {...rest} />
    </View>
  );
});

const Row = memo(({ name, done }) => (
  <Pressable testID="row" role="checkbox" aria-checked={done} onPress={() => {}}>
    <Text>{name}</Text>
    {done && <Text testID="tick">done</Text>}
  </Pressable>
));

const Card = ({ children }) => <View style={{ padding: 4 }}>{children}</View>;

class Legacy extends Component {
  render() {
    return <Text>old style</Text>;
  }
}

export default function Selectors() {
  return (
    <View testID="page">
      <Theme.Provider value="dark">
        <Text testID="direct">Under a provider</Text>
      </Theme.Provider>
      <Field testID="email" label="E-mail" placeholder="you@example.com" />
      <Card>
        <Text testID="carded">
          Total: <Text testID="amount">{'12\u00a0000'}</Text> won
        </Text>
      </Card>
      <View testID="pair" style={{ flexDirection: 'row' }}>
        <Text>Good</Text>
        <Text>morning</Text>
      </View>
      <Text testID="nfd">{'한글'.normalize('NFD')}</Text>
      <Row name="Milk" done />
      <Row name="Eggs" done={false} />
      <Row name="Tea" done={false} />
      <Button title="저장" onPress={() => {}} />
      <Button title="삭제" disabled onPress={() => {}} />
      <Switch testID="a:b/c" value />
      <Legacy />
      <Animated.View testID="animated" />
      <View style={{ display: 'none' }}>
        <Text testID="unseen">Not displayed</Text>
      </View>
      <FlatList
        testID="list"
        data={['one']}
        onRefresh={() => {}}
        refreshing={false}
        renderItem={({ item }) => <Text>{item}</Text>}
      />
    </View>
  );
}

/** Draws a tree of {type, id, text, children}, for comparing with a plain matcher. */
export function Tree({ root }) {
  return draw(root);
}

const Alpha = ({ n, children }) => <View nativeID={`inner${n}`}>{children}</View>;

function draw({ n, type, id, text, children }) {
  if (type === 'Text') {
    return (
      <Text key={n} n={n} testID={id}>
        {text}
      </Text>
    );
  }
  const Box = type === 'Alpha' ? Alpha : View;
  return (
    <Box key={n} n={n} testID={id}>
      {children.map(draw)}
    </Box>
  );
}
