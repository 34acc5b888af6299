// Controls with no testID of their own, for the selectors that a saved flow finds them by.
import { Alert, Button, Pressable, Text, TextInput, View } from 'react-native';

const note = (name) => () => globalThis.lab.seen.push(name);

function Order({ item }) {
  return (
    <View style={{ flexDirection: 'row' }}>
      <Text>{item}</Text>
      <Button title="Remove" onPress={note(item)} />
    </View>
  );
}

export default function Unnamed() {
  return (
    <View style={{ paddingTop: 60 }}>
      <Pressable accessibilityLabel="Close" style={{ height: 30 }} onPress={note('close')} />
      <Pressable onPress={note('quoted')}>
        <Text>{'Say "hi" ${name}'}</Text>
      </Pressable>
      <TextInput placeholder="Code" secureTextEntry onChangeText={note('code')} />
      <Order item="Apples" />
      <Order item="Pears" />
      <Pressable testID="star" style={{ height: 30 }} onPress={note('first star')} />
      <Pressable testID="star" style={{ height: 30 }} onPress={note('second star')} />
      <Button title="Ask" onPress={() => Alert.alert('Sure?', '', [{ text: 'Yes', onPress: note('yes') }])} />
    </View>
  );
}
