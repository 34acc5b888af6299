import '../global.css';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { Stack } from 'expo-router';
import { useState } from 'react';
import { GestureHandlerRootView } from 'react-native-gesture-handler';
import { PaperProvider } from 'react-native-paper';
import { Provider } from 'react-redux';
import { store } from '../cart';

export default function Root() {
  const [client] = useState(() => new QueryClient({ defaultOptions: { queries: { retry: false } } }));
  return (
    <GestureHandlerRootView>
      <Provider store={store}>
        <QueryClientProvider client={client}>
          <PaperProvider>
            <Stack>
              <Stack.Screen name="(tabs)" options={{ headerShown: false }} />
              <Stack.Screen name="native" options={{ headerShown: false }} />
              <Stack.Screen name="drawer" options={{ headerShown: false }} />
              <Stack.Screen name="compose" options={{ presentation: 'modal', title: 'Compose' }} />
            </Stack>
          </PaperProvider>
        </QueryClientProvider>
      </Provider>
    </GestureHandlerRootView>
  );
}
