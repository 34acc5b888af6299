// Each way to go wrong. A test finds a line by the comment at its end.
import { Component } from 'react';
import { Pressable, Text, View } from 'react-native';

export function throwNow(message) {
  throw new TypeError(message); // thrown
}

export const throwLater = (message) => setTimeout(() => throwNow(message), 0); // later

export function reject(message) {
  Promise.reject(new RangeError(message)); // rejected
}

export function complain(level, ...args) {
  console[level](...args); // complained
}

class Boundary extends Component {
  state = { hasFailed: false };

  static getDerivedStateFromError = () => ({ hasFailed: true });

  render() {
    return this.state.hasFailed ? <Text>Sorry</Text> : this.props.children;
  }
}

function Bomb({ message }) {
  throw new Error(message); // rendered
}

export const Caught = ({ message }) => (
  <Boundary>
    <Bomb message={message} />
  </Boundary>
);

export function Unkeyed() {
  const rows = ['a', 'b'].map((name) => <Text>{name}</Text>); // unkeyed
  return <View>{rows}</View>;
}

export const Complainer = () => (
  <Pressable testID="complain" onPress={() => complain('error', 'Login failed:', 500)}>
    <Text>Complain</Text>
  </Pressable>
);
