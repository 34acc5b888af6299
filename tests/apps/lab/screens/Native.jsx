// Small targets at known places, so that a touch that is a status bar or a turn off misses them.
import { useState } from 'react';
import { Alert, Modal, Pressable, Text, TextInput, View, useColorScheme } from 'react-native';
import { WebView } from 'react-native-webview';

const at = (left, top, width = 20, height = 20) => ({ position: 'absolute', left, top, width, height });
const note = (event) => () => globalThis.lab.seen.push(event);

// rnmcp knows react-native-gesture-handler's detector by its name. Only a real touch reaches this one.
function GestureDetector({ children }) {
  return children;
}

export default function Targets() {
  const [count, setCount] = useState(0);
  const confirm = () =>
    Alert.alert('Delete it?', '', [
      { text: 'Keep', onPress: note('keep') },
      { text: 'Delete', onPress: note('delete') },
    ]);
  return (
    <View style={{ flex: 1, backgroundColor: useColorScheme() === 'dark' ? 'black' : 'white' }}>
      <Pressable
        testID="dot"
        onPress={() => setCount(count + 1)}
        onLongPress={note('long press')}
        style={[at(60, 100), { backgroundColor: '#ff0000' }]}
      />
      <Text style={at(120, 100, 100)}>count {count}</Text>
      <Pressable testID="locked" disabled onPress={note('locked')} style={at(60, 140)} />
      <Pressable testID="confirm" onPress={confirm} style={at(100, 140)} />
      <GestureDetector>
        <View testID="card" onTouchEnd={note('card')} style={at(40, 180, 200, 60)} />
      </GestureDetector>
      <TextInput testID="field" onSubmitEditing={note('submit')} style={at(40, 260, 200, 30)} />
    </View>
  );
}

export function Sheet() {
  return (
    <Modal presentationStyle="pageSheet">
      <Targets />
    </Modal>
  );
}

export function Web({ listens = true, veil = false }) {
  const [message, setMessage] = useState('none');
  const onMessage = ({ nativeEvent }) => {
    globalThis.lab.seen.push(nativeEvent.data);
    setMessage(nativeEvent.data);
  };
  return (
    <View style={{ flex: 1 }}>
      <Text style={at(20, 60, 300)}>message: {message}</Text>
      <View style={at(20, 100, 300, 400)}>
        <WebView testID="shop" source={{ html: '' }} onMessage={listens ? onMessage : undefined} />
      </View>
      {veil && <View testID="veil" style={[at(20, 100, 300, 80), { backgroundColor: 'gray' }]} />}
    </View>
  );
}
