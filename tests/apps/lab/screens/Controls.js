import { useRef, useState } from 'react';
import {
  Alert,
  Button,
  FlatList,
  Keyboard,
  PanResponder,
  Pressable,
  ScrollView,
  Switch,
  Text,
  TextInput,
  TouchableHighlight,
  TouchableNativeFeedback,
  TouchableOpacity,
  TouchableWithoutFeedback,
  View,
} from 'react-native';

const note = (what) => () => globalThis.lab.seen.push(what);
const box = <View style={{ height: 24 }} />;

export function Pressables({ disabled }) {
  const press = (id) => ({ testID: id, disabled, onPress: note(id) });
  const [on, setOn] = useState(false);
  return (
    <View>
      <Pressable {...press('pressable')}>{box}</Pressable>
      <TouchableOpacity {...press('opacity')}>{box}</TouchableOpacity>
      <TouchableHighlight {...press('highlight')}>{box}</TouchableHighlight>
      <TouchableWithoutFeedback {...press('plain')}>{box}</TouchableWithoutFeedback>
      <TouchableNativeFeedback {...press('native')}>{box}</TouchableNativeFeedback>
      <Button title="버튼" {...press('button')} />
      <Text {...press('text')}>A text</Text>
      <Switch
        testID="switch"
        disabled={disabled}
        value={on}
        onValueChange={(value) => (note('switch')(), setOn(value))}
      />
    </View>
  );
}

export function Presses() {
  return (
    <View>
      <Pressable
        testID="phases"
        onPressIn={note('in')}
        onPress={(event) => globalThis.lab.seen.push(`press ${event.nativeEvent.pageY > 0}`)}
        onLongPress={note('long')}
        onPressOut={note('out')}
      >
        {box}
      </Pressable>
      <View testID="around">
        <Pressable onPress={note('inside')}>{box}</Pressable>
      </View>
      <Pressable onPress={note('outside')}>
        <Text testID="label">Label</Text>
      </Pressable>
      <Pressable testID="row" style={{ alignItems: 'center', padding: 10 }} onPress={note('row')}>
        <Pressable testID="star" style={{ width: 60, height: 30 }} onPress={note('star')} />
      </Pressable>
      <View testID="bar">
        <Button title="하나" onPress={note('one')} />
        <Button title="둘" onPress={note('two')} />
      </View>
      <Text testID="inert">Only words</Text>
      <Button testID="idle" title="없음" onPress={() => {}} />
      <Button testID="throws" title="오류" onPress={() => JSON.parse('{')} />
      <Button
        testID="ask"
        title="묻기"
        onPress={() =>
          Alert.alert('Delete?', 'For good', [{ text: 'No' }, { text: 'Yes', onPress: note('yes') }])
        }
      />
      <Button testID="tell" title="알림" onPress={() => Alert.alert('Saved')} />
    </View>
  );
}

export function Fields() {
  const [text, setText] = useState('old');
  const [digits, setDigits] = useState('');
  const chat = useRef(null);
  return (
    <TouchableWithoutFeedback onPress={Keyboard.dismiss} accessible={false}>
      <View style={{ flex: 1 }}>
        <TextInput
          testID="controlled"
          value={text}
          onChangeText={setText}
          onFocus={note('focus')}
          onChange={(event) => globalThis.lab.seen.push(`change ${event.nativeEvent.text}`)}
          onSubmitEditing={() => globalThis.lab.seen.push(`submit ${text}`)}
        />
        <TextInput
          testID="free"
          ref={chat}
          defaultValue="start"
          onSubmitEditing={() => chat.current.clear()}
        />
        <TextInput testID="short" maxLength={3} />
        <TextInput
          testID="digits"
          value={digits}
          onChangeText={(typed) => setDigits(typed.replace(/\D/g, ''))}
        />
        <TextInput testID="locked" editable={false} value="fixed" />
        <TextInput testID="notes" multiline />
        <Text testID="caption">A caption</Text>
        <View style={{ flex: 1 }} />
        <Button testID="low" title="아래" onPress={note('low')} />
      </View>
    </TouchableWithoutFeedback>
  );
}

export function Form() {
  return (
    <ScrollView>
      <TextInput testID="name" />
      <Button testID="send" title="보내기" onPress={note('send')} />
    </ScrollView>
  );
}

export function Checked() {
  const [complaint, setComplaint] = useState('');
  return (
    <ScrollView>
      <TextInput testID="name" onBlur={() => setComplaint('Too short')} />
      <Button testID="send" title="보내기" onPress={note('send')} />
      <Text>{complaint}</Text>
    </ScrollView>
  );
}

export function Once() {
  const [isSent, setSent] = useState(false);
  return isSent ? <Text>Sent</Text> : <Button testID="once" title="보내기" onPress={() => setSent(true)} />;
}

export function List({ count, pageSize = count, ...props }) {
  const [loaded, setLoaded] = useState(pageSize);
  return (
    <FlatList
      testID="list"
      data={Array.from({ length: loaded }, (_, index) => index)}
      renderItem={({ item }) => <Text style={{ height: 50, minWidth: 100 }}>Entry {item}.</Text>}
      onEndReached={() => setTimeout(() => setLoaded(Math.min(count, loaded + pageSize)), 60)}
      refreshing={false}
      onRefresh={props.horizontal ? undefined : note('refresh')}
      onScrollBeginDrag={note('drag')}
      {...props}
    />
  );
}

export function Pages({ snapping = { pagingEnabled: true }, width = 300, count = 3 }) {
  const turned = ({ nativeEvent }) => globalThis.lab.seen.push(nativeEvent.contentOffset.x / 300);
  return (
    <ScrollView horizontal {...snapping} style={{ width }} onMomentumScrollEnd={turned}>
      {Array.from({ length: count }, (_, page) => (
        <Text key={page} style={{ width: 300 }}>
          Page {page}
        </Text>
      ))}
    </ScrollView>
  );
}

export function Drag() {
  const [responder] = useState(() =>
    PanResponder.create({
      onMoveShouldSetPanResponder: (_, { dx }) => Math.abs(dx) > 5,
      onPanResponderRelease: (_, { dx }) => globalThis.lab.seen.push(Math.sign(dx)),
    }),
  );
  return (
    <View testID="card" {...responder.panHandlers}>
      <Pressable style={{ height: 200 }} onPress={note('press')} />
    </View>
  );
}
