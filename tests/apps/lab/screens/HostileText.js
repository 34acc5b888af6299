import { Text, View } from 'react-native';

export default function HostileText() {
  return (
    <View style={{ paddingTop: 80 }}>
      <Text>{'half \ud83d emoji'}</Text>
      <Text>{'\x1b]0;title\x07\x1b[2Jescapes'}</Text>
      <Text>{'[bold red]markup[/nothing] :smile: <b>html</b>'}</Text>
      <View testID={'wipe\x1b[2J'} />
      <View testID="wiper" />
    </View>
  );
}
