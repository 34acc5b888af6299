import { StyleSheet, Text } from 'react-native';
import { colors } from '../theme';

export function ErrorNotice({ message }: { message: string }) {
  return (
    <Text testID="error" role="alert" style={styles.notice}>
      {message}
    </Text>
  );
}

const styles = StyleSheet.create({
  notice: { padding: 12, borderRadius: 10, backgroundColor: colors.dangerSoft, color: colors.danger },
});
