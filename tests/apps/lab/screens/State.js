import {
  Component,
  StrictMode,
  createContext,
  forwardRef,
  memo,
  useContext,
  useMemo,
  useReducer,
  useRef,
  useState,
} from 'react';
import { Button, Text, TextInput, View } from 'react-native';
import { create } from 'zustand';

const Locale = createContext('en');
const useCart = create((set) => ({
  items: ['tea'],
  coupon: { code: 'A', percent: 5 },
  add: () => set(({ items }) => ({ items: [...items, 'milk'] })),
}));

function useCounter() {
  const [steps, setSteps] = useState(0);
  return { doubled: steps * 2, step: () => setSteps(steps + 1) };
}

function Plain() {
  const [form, setForm] = useState({ name: 'Mina', age: 30 });
  const { doubled, step } = useCounter();
  const [total, add] = useReducer((sum, amount) => sum + amount, 10);
  const locale = useContext(Locale);
  const itemCount = useCart((cart) => cart.items.length);
  const greeting = useMemo(() => `Hi ${form.name}`, [form.name]);
  const attempts = useRef(3);
  const [zip, setZip] = useState('00100');
  function change() {
    setForm({ ...form, age: form.age + 1 });
    step();
    add(5);
    useCart.getState().add();
  }
  return (
    <View>
      <Text testID="summary" onPress={() => setZip('')}>
        {[greeting, form.age, doubled, total, locale, itemCount, attempts.current, JSON.stringify(zip)].join(
          ' ',
        )}
      </Text>
      <Button testID="change" title="바꾸기" onPress={change} />
    </View>
  );
}

const Memoised = memo(function Memoised({ start }) {
  const [liked] = useState(start);
  return <Text>{`liked ${liked}`}</Text>;
});

const Compared = memo(
  () => <Text>{useState('compared')[0]}</Text>,
  () => true,
);

const Forwarded = forwardRef((_props, ref) => {
  const [draft] = useState('forwarded');
  return <Text ref={ref}>{draft}</Text>;
});

class Classy extends Component {
  static contextType = Locale;
  state = { clicks: 1 };
  render() {
    return <Text>{`clicks ${this.state.clicks}`}</Text>;
  }
}

export default function State() {
  return (
    <StrictMode>
      <Locale.Provider value="ko">
        <Plain />
        <Memoised start={false} />
        <Memoised start />
        <Compared />
        <Forwarded />
        <Classy />
      </Locale.Provider>
    </StrictMode>
  );
}

function oddities() {
  const shared = { n: 1 };
  const loop = { name: 'loop' };
  loop.self = loop;
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return {
    map: new Map([['a', 1]]),
    set: new Set([1, 2]),
    date: new Date(0),
    big: BigInt('12345678901234567890'),
    nan: NaN,
    missing: undefined,
    twice: [shared, shared],
    loop,
    bytes: new Uint8Array(3),
    error: new TypeError('bad'),
    trap: {
      get boom() {
        throw new Error('no');
      },
    },
    revoked: { proxy },
  };
}

export function Odd() {
  const [held] = useState(() => ({ read: oddities }));
  const values = useMemo(() => held.read(), [held]);
  return <Text>{typeof values}</Text>;
}

export function Huge() {
  const rows = useMemo(() => Array.from({ length: 100_000 }, (_, id) => ({ id, name: `Row ${id}` })), []);
  const essay = useMemo(() => 'word '.repeat(200_000), []);
  return <Text>{rows.length + essay.length}</Text>;
}

export function Secrets() {
  const [typed, setTyped] = useState('');
  const [auth] = useState({ accessToken: 'tok-81f3c2aa90', passwordError: 'Too short', showPassword: false });
  const [isShown, setShown] = useState(false);
  return (
    <View>
      <TextInput testID="entry" secureTextEntry={!isShown} value={typed} onChangeText={setTyped} />
      <Button testID="reveal" title="보기" onPress={() => setShown(true)} />
      <Text testID="debug">{`Session ${auth.accessToken} for ${typed}`}</Text>
    </View>
  );
}
