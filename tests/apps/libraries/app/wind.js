import { useState } from 'react';
import { Pressable, Text, View } from 'react-native';

export default function Wind() {
  const [isOpen, setOpen] = useState(false);
  return (
    <View className="gap-4 p-4">
      <Pressable
        testID="toggle"
        className="h-[60px] w-[120px] bg-[#ff0000] active:opacity-50 dark:bg-[#0000ff]"
        onPress={() => setOpen(!isOpen)}
      />
      <Text className={isOpen ? 'flex' : 'hidden'}>The details</Text>
    </View>
  );
}
