// One screen with a fault on each marked line, and one that does the same things correctly.
import {
  Button,
  Image,
  ImageBackground,
  Modal,
  Pressable,
  Switch,
  Text,
  TextInput,
  View,
} from 'react-native';

const source = { uri: 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==' };
const page = { flex: 1, paddingTop: 60, backgroundColor: 'white' };
const big = { width: 120, height: 48 };
const tiny = { width: 20, height: 20 };
const ink = { color: 'black' };
const press = { onPress() {} };
const button = { ...press, role: 'button', style: big };
const veil = { backgroundColor: 'rgba(0, 0, 0, 0.8)' };

export function Faulty() {
  const faults = [
    <Pressable {...button} />, // no-name
    <Pressable {...button} children={<Text style={ink}>{'\uf101'}</Text>} />, // no-name icon
    <Switch value />, // no-name switch
    <Pressable {...press} style={big} aria-label="Share" />, // no-role
    <Image source={source} style={tiny} />, // unlabelled-image
    <TextInput style={big} placeholder="Email" />, // unlabelled-input
    <Pressable {...button} style={tiny} hitSlop={4} aria-label="Close" />, // small-target
    <Text style={{ color: '#999' }}>Faint</Text>, // low-contrast
    <View style={veil} children={<Text style={ink}>Veiled</Text>} />, // low-contrast veil
    <Pressable {...button} aria-label="Delete" />, // duplicate-label
    <Pressable {...button} aria-label="delete" />, // duplicate-label again
    <View aria-hidden children={<Pressable {...button} aria-label="Pay" />} />, // hidden-control
    <Pressable {...button} accessible={false} aria-label="Skip" />, // hidden-control skipped
    <View accessible children={<Pressable {...button} aria-label="Inner" />} />, // hidden-control grouped
  ];
  return (
    <View style={page}>
      {faults.map((fault, index) => (
        <View key={index} testID={`fault${index}`}>
          {fault}
        </View>
      ))}
    </View>
  );
}

export function Correct() {
  return (
    <Pressable {...press} accessible={false} style={page}>
      <Pressable {...button}>
        <Text style={ink}>Save</Text>
      </Pressable>
      <Pressable {...button}>
        <Image source={source} style={tiny} alt="Search" />
      </Pressable>
      <Pressable {...button} style={tiny} hitSlop={14} aria-label="Close" />
      <Pressable {...button} disabled>
        <Text style={{ color: '#ccc' }}>Later</Text>
      </Pressable>
      <Button {...press} title="Stock" />
      <Switch value aria-label="Sound" />
      <TextInput style={big} aria-label="Email" />
      <Image source={source} style={tiny} alt="" />
      <Image source={source} style={tiny} aria-hidden />
      <Text style={{ color: '#767676' }}>
        Read the <Text {...press}>terms</Text>
      </Text>
      <Text style={{ color: '#949494', fontSize: 24 }}>Large</Text>
      <View style={veil}>
        <Text style={{ color: 'white' }}>Veiled</Text>
      </View>
      <ImageBackground source={source} style={big}>
        <Text style={{ color: 'white' }}>On a picture</Text>
      </ImageBackground>
      <View style={{ display: 'none' }}>
        <Pressable {...press} />
      </View>
    </Pressable>
  );
}

export function Covered() {
  return (
    <>
      <Faulty />
      <Modal visible>
        <Correct />
      </Modal>
    </>
  );
}
