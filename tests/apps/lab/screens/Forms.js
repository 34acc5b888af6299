// The shapes that form and data libraries give to state, without the libraries.
import { createElement, startTransition, useActionState, useState } from 'react';
import { Button, FlatList, Text, TextInput, View } from 'react-native';

export function SignUp() {
  const [values, setValues] = useState({ first: '', second: '', third: '', fourth: '' });
  const [errors, setErrors] = useState({});
  const [words] = useState({ password: 'Password', forgotPassword: 'Forgot your password?' });
  const field = (name, format = (text) => text) => ({
    value: values[name],
    onChangeText: (text) => setValues((old) => ({ ...old, [name]: format(text) })),
  });
  const inGroups = (text) => text.replace(/(\d{4})(?=\d)/g, '$1 ');
  const typeSlowly = async () => {
    for (const text of ['k', 'kx', 'k', 'kq7', 'kq7!zz']) {
      field('first').onChangeText(text);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  };
  return (
    <View>
      <TextInput testID="first" secureTextEntry {...field('first')} />
      <TextInput testID="second" autoComplete="cc-number" {...field('second', inGroups)} />
      <TextInput testID="cvc" {...field('third')} />
      <TextInput
        testID="fourth"
        autoComplete="one-time-code"
        onChangeText={(text) => console.log(`got ${text}`)}
      />
      <Button testID="slowly" title="1" onPress={typeSlowly} />
      <Button testID="pay" title="2" onPress={() => console.log('paying', values.second.replace(/ /g, ''))} />
      <Button testID="check" title="3" onPress={() => setErrors({ password: 'Too short' })} />
      <Text>{errors.password}</Text>
      <Text>{words.password}</Text>
      <Text>{words.forgotPassword}</Text>
    </View>
  );
}

const note = (key) => globalThis.lab.seen.push(key);

function resultsFor(count) {
  const methods = { reset() {}, watch() {}, focus() {}, submit() {} };
  return {
    byGetter: {
      get data() {
        note('data');
        return count;
      },
    },
    byProxy: new Proxy({ count }, { get: (target, key) => (key in target && note(key), target[key]) }),
    form: { count, ...methods, _fields: { name: 'email' } },
  };
}

function Child() {
  return null;
}

export function Tracked() {
  const [results, setResults] = useState(() => resultsFor(0));
  return (
    <View>
      <Child byGetter={results.byGetter} byProxy={results.byProxy} />
      <Button testID="next" title="1" onPress={() => setResults(resultsFor(1))} />
    </View>
  );
}

const withUser = (Inner) =>
  function WithUser() {
    return createElement(Inner, { user: 'Mina' });
  };

export const Welcome = withUser(function Welcome({ user }) {
  const [isOpen, setOpen] = useState(false);
  return <Button testID="open" title={`${user} ${isOpen}`} onPress={() => setOpen(true)} />;
});

export function Submitting() {
  const [saved, save, isSaving] = useActionState(
    (count) => new Promise((resolve) => setTimeout(resolve, 50, count + 1)),
    0,
  );
  return <Button testID="save" title={`${saved} ${isSaving}`} onPress={() => startTransition(save)} />;
}

function useForm() {
  const [formState] = useState({ errors: { email: 'Required' }, touched: ['email'] });
  return { formState };
}

export function Nested() {
  const {
    formState: {
      errors,
      touched: [first],
    },
  } = useForm();
  return <Text>{`${first} ${errors.email}`}</Text>;
}

// React Native has one of this name inside every FlatList.
function VirtualizedList() {
  const [isOwn] = useState(true);
  return <Text>{String(isOwn)}</Text>;
}

export const Namesakes = () => (
  <View>
    <FlatList data={[]} />
    <View style={{ display: 'none' }}>
      <VirtualizedList />
    </View>
  </View>
);
