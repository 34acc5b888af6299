import Ionicons from '@expo/vector-icons/Ionicons';
import { Tabs } from 'expo-router';

function tab(title, icon) {
  return { title, tabBarIcon: ({ color, size }) => <Ionicons name={icon} color={color} size={size} /> };
}

export default function BottomTabs() {
  return (
    <Tabs>
      <Tabs.Screen name="index" options={tab('Home', 'home')} />
      <Tabs.Screen name="settings" options={tab('Settings', 'settings')} />
    </Tabs>
  );
}
