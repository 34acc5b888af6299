// A context at the app's root, as most apps keep their user in.
import { createContext, useContext, useState } from 'react';
import { Text } from 'react-native';

const Account = createContext(null);

export default function Root() {
  const [name, setName] = useState('nobody');
  return (
    <Account.Provider value={{ name, setName }}>
      <Greeting />
    </Account.Provider>
  );
}

export function Greeting() {
  const { name, setName } = useContext(Account);
  return (
    <Text testID="enter" onPress={() => setName('Mina')}>
      Hello {name}
    </Text>
  );
}

// As the file loads, so that a preview's run has the provider too.
setTimeout(() => globalThis.lab.show('Account'), 0);
