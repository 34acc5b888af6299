// One screen of a React Navigation stack: a counter, a field, and a shape of any size in a ScrollView.
import { NavigationContainer } from '@react-navigation/native';
import { createNativeStackNavigator } from '@react-navigation/native-stack';
import { useEffect, useRef, useState } from 'react';
import { ScrollView, Text, TextInput } from 'react-native';
import { Counter } from './Counter';
import { orders } from './remote';
import { shapes } from './shapes';

const Stack = createNativeStackNavigator();

function Field() {
  const [text, setText] = useState('');
  return (
    <TextInput testID="field" aria-label="Note" style={{ height: 48 }} value={text} onChangeText={setText} />
  );
}

function countFibers(view) {
  let top = view.__internalInstanceHandle;
  while (top.return) top = top.return;
  let count = 0;
  for (const later = [top.stateNode.current]; later.length > 0; count++) {
    const { child, sibling } = later.pop();
    later.push(...[child, sibling].filter(Boolean));
  }
  return count;
}

function Content() {
  const [shown, setShown] = useState(null);
  const list = useRef(null);
  useEffect(() => {
    orders.show = ({ shape, size }) =>
      new Promise((resolve) => setShown({ Shape: shapes[shape], size, resolve, started: Date.now() }));
    orders.countFibers = () => countFibers(list.current.getNativeScrollRef());
  }, []);
  // A passive effect, since a tool looks at a commit after the layout effects.
  useEffect(() => shown?.resolve(Date.now() - shown.started), [shown]);
  return (
    <ScrollView testID="list" ref={list} key={shown?.started}>
      {shown && <shown.Shape size={shown.size} />}
    </ScrollView>
  );
}

function Home() {
  return (
    <>
      <Counter />
      <Field />
      <Content />
    </>
  );
}

function About() {
  return <Text>Nothing more</Text>;
}

export default function App() {
  return (
    <NavigationContainer>
      <Stack.Navigator>
        <Stack.Screen name="Home" component={Home} />
        <Stack.Screen name="About" component={About} />
      </Stack.Navigator>
    </NavigationContainer>
  );
}
