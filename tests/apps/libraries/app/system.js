import AsyncStorage from '@react-native-async-storage/async-storage';
import { useNetInfo } from '@react-native-community/netinfo';
import * as Battery from 'expo-battery';
import * as Clipboard from 'expo-clipboard';
import * as Haptics from 'expo-haptics';
import * as Linking from 'expo-linking';
import * as SecureStore from 'expo-secure-store';
import { useEffect, useState } from 'react';
import { Alert, AppState, Button, Keyboard, Text, TextInput, useColorScheme, View } from 'react-native';
import { useSafeAreaInsets } from 'react-native-safe-area-context';

const JOBS = {
  async Store() {
    await AsyncStorage.setItem('prefs', JSON.stringify({ look: { theme: 'dark' } }));
    // Release 3 does not merge.
    await (AsyncStorage.mergeItem?.('prefs', JSON.stringify({ look: { size: 2 } })) ??
      AsyncStorage.setItem('prefs', JSON.stringify({ look: { theme: 'dark', size: 2 } })));
    await SecureStore.setItemAsync('motto', '천천히');
    return 'stored';
  },
  Recall: async () => `${await AsyncStorage.getItem('prefs')} ${SecureStore.getItem('motto')}`,
  async Copy() {
    await Haptics.selectionAsync();
    await Clipboard.setStringAsync('copied text');
    return Clipboard.getStringAsync();
  },
  Ask: () =>
    new Promise((resolve) =>
      Alert.alert('Sure?', '', [{ text: 'No' }, { text: 'Yes', onPress: () => resolve('yes') }]),
    ),
  Link: async () => Linking.createURL('post/1'),
  Leave: () => Linking.openURL('mailto:someone@example.com'),
  Battery: () => Battery.getBatteryLevelAsync(),
};

export default function System() {
  const [heard, hear] = useState('nothing');
  const { type, isInternetReachable } = useNetInfo();
  useEffect(() => {
    const subscriptions = [
      Keyboard.addListener('keyboardDidShow', () => hear('keyboard')),
      AppState.addEventListener('change', hear),
    ];
    return () => subscriptions.forEach((each) => each.remove());
  }, []);
  return (
    <View>
      <Text testID="heard">{String(heard)}</Text>
      <Text testID="facts">{`${type} ${isInternetReachable} ${useColorScheme()} ${useSafeAreaInsets().bottom > 0}`}</Text>
      <TextInput testID="field" />
      {Object.entries(JOBS).map(([title, job]) => (
        <Button key={title} title={title} onPress={() => job().then(hear, (error) => hear(error.message))} />
      ))}
    </View>
  );
}
