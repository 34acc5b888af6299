import { useEffect, useRef, useState } from 'react';
import { ActivityIndicator, Animated, Button, Text, View } from 'react-native';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function Busy({ url }) {
  const [ticks, setTicks] = useState(0);
  const turn = useRef(new Animated.Value(0)).current;
  useEffect(() => {
    let isMounted = true;
    const spin = Animated.loop(Animated.timing(turn, { toValue: 1, duration: 700, useNativeDriver: false }));
    spin.start();
    const clock = setInterval(() => setTicks((count) => count + 1), 50);
    const polling = setInterval(() => fetch(`${url}/user?by=interval`), 120);
    (async () => {
      while (isMounted) {
        await (await fetch(`${url}/user?by=loop`)).json();
        await sleep(100);
      }
    })();
    return () => {
      isMounted = false;
      spin.stop();
      [clock, polling].forEach(clearInterval);
    };
  }, [turn, url]);
  return (
    <Animated.View style={{ opacity: turn }} ticks={ticks}>
      <ActivityIndicator />
    </Animated.View>
  );
}

export default function Settling({ url }) {
  const [result, setResult] = useState('none');
  const [isBusy, setBusy] = useState(false);
  const [count, setCount] = useState(0);
  const slide = useRef(new Animated.Value(-500)).current;
  async function chain() {
    await sleep(200);
    const user = await (await fetch(`${url}/user`)).json();
    await sleep(150);
    setResult(user.name);
  }
  async function inTurn(length, step) {
    for (let turn = 1; turn <= length; turn++) {
      await step(turn);
      setCount(turn);
    }
  }
  const ask = async (turn) => (await fetch(`${url}/user?turn=${turn}`)).json();
  const slideIn = () => Animated.timing(slide, { toValue: 0, duration: 300, useNativeDriver: false }).start();
  return (
    <View>
      <Button testID="chain" title="1" onPress={chain} />
      <Button testID="busy" title="2" onPress={() => setBusy(true)} />
      <Button testID="count" title="3" onPress={() => setCount(count + 1)} />
      <Button testID="hang" title="4" onPress={() => fetch(`${url}/hang`)} />
      <Button testID="late" title="5" onPress={() => setTimeout(() => setResult('late'), 1500)} />
      <Button testID="cancel" title="0" onPress={() => clearInterval(setTimeout(() => {}, 500))} />
      <Button testID="slide" title="6" onPress={slideIn} />
      <Button testID="reject" title="7" onPress={async () => JSON.parse('{')} />
      <Button testID="warn" title="8" onPress={() => console.warn('Careful')} />
      <Button
        testID="reload"
        title="9"
        onPress={() => (globalThis.__rnmcpHeadless.call('reload', {}), sleep(900))}
      />
      <Button testID="requests" title="11" onPress={() => inTurn(4, ask)} />
      <Button testID="pauses" title="12" onPress={() => inTurn(3, () => sleep(60))} />
      <Button testID="many" title="13" onPress={() => inTurn(14, ask)} />
      <Text>Result {result}</Text>
      <Text>Count {count}</Text>
      {result === 'late' && <Button testID="arrived" title="10" onPress={() => setResult('reached')} />}
      <Animated.Text style={{ transform: [{ translateX: slide }], width: 200 }}>Slid in</Animated.Text>
      {isBusy && <Busy url={url} />}
    </View>
  );
}
