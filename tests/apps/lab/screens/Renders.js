// Components that count their own renders in `lab.renders`, to hold a profile against.
import {
  Component,
  PureComponent,
  StrictMode,
  createContext,
  forwardRef,
  memo,
  useContext,
  useLayoutEffect,
  useState,
} from 'react';
import { Button, SectionList, Text, View } from 'react-native';
import { create } from 'zustand';

const Theme = createContext(null);
const useCart = create(() => ({ items: 0, open: 0 }));
const STYLE = { color: 'black' };

function count(name) {
  globalThis.lab.renders[name] = (globalThis.lab.renders[name] ?? 0) + 1;
}

/** In an effect, which React Compiler leaves alone and StrictMode repeats only at a mount. */
function useCounted(name) {
  useLayoutEffect(() => count(name));
}

function Plain() {
  useCounted('Plain');
  return <Text>plain</Text>;
}

function Leaf() {
  const [taps, setTaps] = useState(0);
  useCounted('Leaf');
  return <Button testID="leaf" title={`leaf ${taps}`} onPress={() => setTaps(taps + 1)} />;
}

const Boundary = memo(function Boundary() {
  useCounted('Boundary');
  return <Leaf />;
});

const Styled = memo(function Styled({ style }) {
  useCounted('Styled');
  return <Text style={style}>styled</Text>;
});

const Handler = memo(
  forwardRef(function Handler({ onPress }, ref) {
    useCounted('Handler');
    return <Text ref={ref} onPress={onPress} children="handler" />;
  }),
);

const Forwarded = forwardRef(function Forwarded({ tick }, ref) {
  useCounted('Forwarded');
  return <Text ref={ref}>tick {tick}</Text>;
});

const Compared = memo(
  function Compared({ tick }) {
    useCounted('Compared');
    return <Text>pair {Math.floor(tick / 2)}</Text>;
  },
  (before, after) => Math.floor(before.tick / 2) === Math.floor(after.tick / 2),
);

class Classic extends Component {
  state = { taps: 0 };
  componentDidUpdate() {
    count('Classic');
  }
  render() {
    const { taps } = this.state;
    return (
      <Button testID="classic" title={`class ${taps}`} onPress={() => this.setState({ taps: taps + 1 })} />
    );
  }
}

class Pure extends PureComponent {
  componentDidUpdate() {
    count('Pure');
  }
  render() {
    return <Text>pure</Text>;
  }
}

const Themed = memo(function Themed() {
  const theme = useContext(Theme);
  useCounted('Themed');
  return <Text>{theme.name}</Text>;
});

const Cart = memo(function Cart() {
  const open = useCart((cart) => cart.open);
  const items = useCart((cart) => cart.items);
  useCounted('Cart');
  return (
    <Button testID="add" title={`${items} ${open}`} onPress={() => useCart.setState({ items: items + 1 })} />
  );
});

export function Board({ fixed }) {
  const [tick, setTick] = useState(0);
  useCounted('Board');
  return (
    <Theme.Provider value={{ name: 'light' }}>
      <View style={{ paddingTop: 60 }}>
        <Button testID="tick" title="tick" onPress={() => setTick(tick + 1)} />
        <Plain />
        <Boundary />
        <Styled
          style={fixed ? STYLE : { color: 'black' }} // inline style
        />
        <Handler onPress={() => setTick(0)} />
        <Forwarded tick={tick} />
        <Compared tick={tick} />
        <Classic />
        <Pure />
        <Themed />
        <Cart />
      </View>
    </Theme.Provider>
  );
}

export function Strict() {
  return (
    <StrictMode>
      <Board />
    </StrictMode>
  );
}

export function Traps() {
  const [list, setList] = useState([]);
  const Inner = () => <Text>inner</Text>;
  function pushInPlace() {
    list.push(list.length);
    setList([...list]);
  }
  return (
    <View style={{ paddingTop: 60 }}>
      <Button testID="push" title={`${list.length} pushed`} onPress={pushInPlace} />
      <Inner />
    </View>
  );
}

export function Listed() {
  const [rows, setRows] = useState([{ key: 'a' }]);
  return (
    <View style={{ paddingTop: 60 }}>
      <Button testID="append" title="append" onPress={() => setRows([...rows, { key: 'b' }])} />
      <SectionList sections={[{ data: rows }]} renderItem={({ item }) => <Text>{item.key}</Text>} />
    </View>
  );
}

globalThis.lab.renders = {};
