import { useState } from 'react';
import { View } from 'react-native';
import { Button, Checkbox, Dialog, Menu, Portal, Snackbar, Text, TextInput } from 'react-native-paper';

export default function Paper() {
  const [name, setName] = useState('');
  const [agrees, setAgrees] = useState(false);
  const [open, setOpen] = useState(null);
  const close = () => setOpen(null);
  return (
    <View style={{ flex: 1, padding: 16, gap: 8 }}>
      <TextInput testID="name" mode="outlined" label="Name" value={name} onChangeText={setName} />
      <Checkbox.Item
        label="Agree"
        status={agrees ? 'checked' : 'unchecked'}
        onPress={() => setAgrees(!agrees)}
      />
      <Button mode="contained" icon="send" disabled={!agrees} onPress={() => setOpen('dialog')}>
        Send
      </Button>
      <Menu
        visible={open === 'menu'}
        onDismiss={close}
        anchor={<Button onPress={() => setOpen('menu')}>More</Button>}
      >
        <Menu.Item title="Archive" onPress={() => setOpen('snackbar')} />
      </Menu>
      <Snackbar visible={open === 'snackbar'} onDismiss={close}>
        Archived
      </Snackbar>
      <Portal>
        <Dialog visible={open === 'dialog'} onDismiss={close}>
          <Dialog.Content>
            <Text>Sent to {name}</Text>
          </Dialog.Content>
          <Dialog.Actions>
            <Button onPress={close}>Done</Button>
          </Dialog.Actions>
        </Dialog>
      </Portal>
    </View>
  );
}
