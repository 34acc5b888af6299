// The example app, with a way to put any scenario of screens/ in its place: lab.show('File.Export', props).
import { useState } from 'react';
import { AppRegistry, View } from 'react-native';
import { name } from './app.json';
import { screens } from './screens';
import App from './src/App';

function Lab() {
  const [shown, setShown] = useState(null);
  globalThis.lab.show = (scenario, props) =>
    new Promise((resolve) => {
      const [file, exported = 'default'] = scenario.split('.');
      setShown((last) => ({ Screen: screens[file]()[exported], props, resolve, key: (last?.key ?? 0) + 1 }));
    });
  if (!shown) return <App />;
  return (
    <View key={shown.key} style={{ flex: 1 }} onLayout={() => setTimeout(shown.resolve, 0)}>
      <shown.Screen {...shown.props} />
    </View>
  );
}

// Scenarios note what happens to them in `lab.seen`.
globalThis.lab = { seen: [] };
// A stand-in may name a URL to fetch while the bundle loads.
if (globalThis.startUpUrl)
  globalThis.lab.startUp = fetch(globalThis.startUpUrl).then((reply) => reply.text());
AppRegistry.registerComponent(name, () => Lab);
