import { useState } from 'react';
import { Button, useWindowDimensions } from 'react-native';

function useToggle() {
  const [on, setOn] = useState(false);
  return [on, () => setOn(!on)];
}

const useWindow = () => useWindowDimensions();

export const Unshown = () => <Button title="숨김" />;

export default () => {
  const [open, toggle] = useToggle();
  const { width } = useWindow();
  if (open && width > 500) throw new Error('too wide');
  return <Button testID="toggle" title="열기" onPress={toggle} />;
};
