import { DefaultTheme, NavigationContainer, type LinkingOptions } from '@react-navigation/native';
import { createNativeStackNavigator } from '@react-navigation/native-stack';
import { SafeAreaProvider } from 'react-native-safe-area-context';
import type { Routes } from './routes';
import { DetailScreen } from './screens/DetailScreen';
import { FeedScreen } from './screens/FeedScreen';
import { LoginScreen } from './screens/LoginScreen';
import { useSession } from './session';
import { colors } from './theme';

const Stack = createNativeStackNavigator<Routes>();

const theme = {
  ...DefaultTheme,
  colors: { ...DefaultTheme.colors, primary: colors.accent, background: colors.background },
};

const linking: LinkingOptions<Routes> = {
  prefixes: ['morningfeed://'],
  config: { screens: { Login: 'login', Feed: 'feed', Detail: { path: 'posts/:id', parse: { id: Number } } } },
};

export default function App() {
  const user = useSession((session) => session.user);
  return (
    <SafeAreaProvider>
      <NavigationContainer theme={theme} linking={linking}>
        <Stack.Navigator>
          {user ? (
            <>
              <Stack.Screen name="Feed" component={FeedScreen} options={{ title: '피드' }} />
              <Stack.Screen name="Detail" component={DetailScreen} options={{ title: '게시글' }} />
            </>
          ) : (
            <Stack.Screen name="Login" component={LoginScreen} options={{ headerShown: false }} />
          )}
        </Stack.Navigator>
      </NavigationContainer>
    </SafeAreaProvider>
  );
}
