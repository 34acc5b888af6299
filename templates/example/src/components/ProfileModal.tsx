import { Alert, Button, Modal, StyleSheet, Text, View } from 'react-native';
import { useSession } from '../session';
import { colors, column } from '../theme';

type Props = { visible: boolean; onClose: () => void };

export function ProfileModal({ visible, onClose }: Props) {
  const user = useSession((session) => session.user);
  const signOut = useSession((session) => session.signOut);

  function confirmSignOut() {
    Alert.alert('로그아웃할까요?', '다시 로그인해야 피드를 볼 수 있습니다.', [
      { text: '취소', style: 'cancel' },
      { text: '확인', style: 'destructive', onPress: signOut },
    ]);
  }

  return (
    <Modal testID="profile-modal" visible={visible} transparent animationType="fade" onRequestClose={onClose}>
      <View style={styles.backdrop}>
        <View style={styles.sheet}>
          <Text role="heading" style={styles.name}>
            {user?.name}
          </Text>
          <Text style={styles.email}>{user?.email}</Text>
          <Button testID="logout" title="로그아웃" color={colors.danger} onPress={confirmSignOut} />
          <Button testID="close" title="닫기" color={colors.accent} onPress={onClose} />
        </View>
      </View>
    </Modal>
  );
}

const styles = StyleSheet.create({
  backdrop: { flex: 1, justifyContent: 'center', padding: 32, backgroundColor: 'rgba(23, 26, 35, 0.5)' },
  sheet: { ...column, maxWidth: 400, gap: 10, padding: 24, borderRadius: 20, backgroundColor: colors.card },
  name: { fontSize: 22, fontWeight: '700', textAlign: 'center', color: colors.text },
  email: { marginBottom: 8, textAlign: 'center', color: colors.muted },
});
