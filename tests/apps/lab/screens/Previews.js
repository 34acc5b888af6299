// Components to describe and to preview. Those that no scenario mounts are known from this file alone.
import { useRoute } from '@react-navigation/native';
import { createContext, useContext, useEffect, useState } from 'react';
import { Switch, Text, View } from 'react-native';

const Brand = createContext(null);
const HOSTILE = '<script>document.title="owned"</script><img src=x onerror="document.title=1">';

function Chip({ label, count = 0, onPress, children }) {
  const brand = useContext(Brand);
  const [isOpen] = useState(true);
  return (
    <View testID="chip" style={{ width: 200, padding: 8, backgroundColor: brand.colour }}>
      <Text onPress={onPress} aria-label={label} style={{ color: 'white', fontFamily: 'a;}</style>' }}>
        {label} {count}
      </Text>
      {isOpen && children}
    </View>
  );
}

export function Chips() {
  return (
    <Brand.Provider value={{ colour: '#0a7d3c' }}>
      <View style={{ height: 80 }} />
      <Chip label={HOSTILE} count={2} onPress={() => {}}>
        <Switch value />
      </Chip>
      <Chip label="둘" />
    </Brand.Provider>
  );
}

export function Broken({ user }) {
  return <Text>{user.name}</Text>; // reads a missing prop
}

export function Poster({ url }) {
  const [answer, setAnswer] = useState('sending');
  useEffect(() => {
    fetch(url, { method: 'POST' })
      .then((reply) => reply.text())
      .then(setAnswer, () => setAnswer('not sent'));
  }, [url]);
  return <Text>{answer}</Text>;
}

export function Late() {
  const [text, setText] = useState('loading');
  useEffect(() => void setTimeout(() => setText('loaded'), 400), []);
  return <Text>{text}</Text>;
}

export const Routed = () => <Text>post {useRoute().params.id.toFixed()}</Text>;

export const Stacked = ({ children, most }) => (
  <View>
    {children}
    <Text>{String(most)}</Text>
  </View>
);

export const Pair = () => (
  <Stacked most={Infinity}>
    <Text>one</Text>
    <Text>two</Text>
  </Stacked>
);

export const Tall = () => <View style={{ height: 1500, backgroundColor: 'teal' }} />;
