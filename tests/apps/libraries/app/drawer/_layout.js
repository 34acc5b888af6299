import { Drawer } from 'expo-router/drawer';

export default function Library() {
  return (
    <Drawer>
      <Drawer.Screen name="index" options={{ title: 'Shelf' }} />
      <Drawer.Screen name="archive" options={{ title: 'Archive' }} />
    </Drawer>
  );
}
