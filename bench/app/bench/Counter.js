import { useLayoutEffect, useState } from 'react';
import { Pressable, Text } from 'react-native';
import { orders } from './remote';

// React allows 50 updates in a row from layout effects.
const MAX_COMMITS = 40;
const MAX_MS = 150;

let afterCommit = null;

/** The one component that renders between two measured calls. */
export function Counter() {
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    afterCommit?.(count);
  }, [count]);
  Counter.increase = () => setCount(count + 1);
  return (
    <Pressable testID="counter" role="button" style={{ height: 48 }} onPress={Counter.increase}>
      <Text>{`Count ${count}`}</Text>
    </Pressable>
  );
}

orders.commit = () =>
  new Promise((resolve) => {
    afterCommit = resolve;
    Counter.increase();
  });

// All in one task, so that the time holds React and the tool but neither the host nor its layout.
orders.timeCommits = () =>
  new Promise((resolve) => {
    let started = null;
    let commits = -1;
    afterCommit = () => {
      started = started ?? Date.now();
      const ms = Date.now() - started;
      if (++commits < MAX_COMMITS && ms < MAX_MS) return Counter.increase();
      afterCommit = null;
      resolve(ms / commits);
    };
    Counter.increase();
  });
