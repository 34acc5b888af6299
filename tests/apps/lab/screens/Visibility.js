import { createNativeStackNavigator } from '@react-navigation/native-stack';
import { NavigationContainer } from '@react-navigation/native';
import { Suspense, lazy, useRef, useState } from 'react';
import { ActivityIndicator, Button, Modal, Pressable, ScrollView, Text, TextInput, View } from 'react-native';

const Never = lazy(() => new Promise(() => {}));
const note = (what) => () => globalThis.lab.seen.push(what);
const fill = { position: 'absolute', top: 0, left: 0, right: 0, bottom: 0 };

export default function Visibility() {
  return (
    <View style={{ flex: 1 }}>
      <Text>
        Plain, <Text style={{ fontWeight: 'bold' }}>nested</Text> and{' '}
        <Text onPress={note('link')}>a link</Text>
      </Text>
      <Text style={{ opacity: 0 }}>Transparent</Text>
      <Text style={{ display: 'none' }}>Not displayed</Text>
      <Text aria-hidden>Decoration</Text>
      <View style={{ height: 0, overflow: 'hidden' }}>
        <Text style={{ height: 20 }}>Collapsed</Text>
      </View>
      <View>
        <Pressable testID="under" onPress={note('under')}>
          <Text>Painted over</Text>
        </Pressable>
        <View testID="paint" style={[fill, { backgroundColor: 'white' }]} />
      </View>
      <View>
        <Pressable testID="dimmed" onPress={note('dimmed')}>
          <Text>Dimmed</Text>
        </Pressable>
        <View testID="veil" style={[fill, { backgroundColor: '#0008' }]} />
      </View>
      <View>
        <Pressable testID="raised" style={{ zIndex: 1 }} onPress={note('raised')}>
          <Text>Raised</Text>
        </Pressable>
        <View style={[fill, { backgroundColor: 'white' }]} />
      </View>
      <View>
        <Pressable testID="through" onPress={note('through')}>
          <Text>Under glass</Text>
        </Pressable>
        <View pointerEvents="none" style={[fill, { backgroundColor: '#0002' }]} />
        <View style={fill} />
      </View>
      <View testID="frozen" pointerEvents="none">
        <Pressable testID="deaf" onPress={note('deaf')}>
          <Text>Deaf</Text>
        </Pressable>
      </View>
      <View style={{ flexDirection: 'row', transform: [{ translateX: -1000 }] }}>
        <Text style={{ width: 1000 }}>First page</Text>
        <Text>Second page</Text>
      </View>
      <Suspense fallback={<ActivityIndicator />}>
        <Text>Suspended</Text>
        <Never />
      </Suspense>
      <ScrollView testID="scroller">
        <Text>Top</Text>
        <View style={{ height: 3400 }} />
        <Pressable testID="far" onPress={note('far')}>
          <Text>Far down</Text>
        </Pressable>
      </ScrollView>
    </View>
  );
}

export function Modals() {
  const [open, setOpen] = useState(0);
  return (
    <View>
      <Button title="열기" onPress={() => setOpen(1)} />
      <Button title="확인" onPress={note('page')} />
      <Modal visible={open > 0} transparent onRequestClose={() => setOpen(0)}>
        <Text>First dialog</Text>
        <Button title="확인" onPress={note('dialog')} />
        <Button title="더" onPress={() => setOpen(2)} />
        <Modal visible={open > 1} onRequestClose={() => setOpen(1)}>
          <Text>Second dialog</Text>
        </Modal>
      </Modal>
    </View>
  );
}

export function HiddenField() {
  const field = useRef(null);
  return (
    <View>
      <Button testID="cells" title="Enter the code" onPress={() => field.current.focus()} />
      <Button testID="done" title="Done" onPress={() => field.current.blur()} />
      <TextInput ref={field} style={{ opacity: 0 }} />
    </View>
  );
}

const Outer = createNativeStackNavigator();
const Inner = createNativeStackNavigator();

function Home({ navigation }) {
  const [draft, setDraft] = useState('kept');
  return (
    <View>
      <Text>Home text</Text>
      <TextInput testID="draft" value={draft} onChangeText={setDraft} />
      <Button testID="next" title="다음" onPress={() => navigation.navigate('Item', { id: 1 })} />
    </View>
  );
}

const Item = ({ route }) => <Text>Item {route.params.id}</Text>;
const General = () => <Text>General settings</Text>;
const Privacy = ({ route }) => <Text>Privacy settings {route.params?.section}</Text>;

const Settings = () => (
  <Inner.Navigator>
    <Inner.Screen name="General" component={General} />
    <Inner.Screen name="Privacy" component={Privacy} />
  </Inner.Navigator>
);

const headerRight = () => <Button testID="edit" title="편집" onPress={note('edit')} />;

export function Stack() {
  return (
    <NavigationContainer>
      <Outer.Navigator>
        <Outer.Screen name="Home" component={Home} options={{ title: 'Home title', headerRight }} />
        <Outer.Screen name="Item" component={Item} />
        <Outer.Screen name="Settings" component={Settings} options={{ headerShown: false }} />
      </Outer.Navigator>
    </NavigationContainer>
  );
}

export function NestedHeaders() {
  return (
    <NavigationContainer>
      <Outer.Navigator>
        <Outer.Screen name="Home" component={Home} />
        <Outer.Screen name="Item" component={Settings} />
      </Outer.Navigator>
    </NavigationContainer>
  );
}
