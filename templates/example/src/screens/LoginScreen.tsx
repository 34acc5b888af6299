import { useState } from 'react';
import { Button, Platform, StyleSheet, Switch, Text, TextInput, View } from 'react-native';
import { ApiError, logIn, messageOf } from '../api';
import { ErrorNotice } from '../components/ErrorNotice';
import { useSession } from '../session';
import { colors, column } from '../theme';

export function LoginScreen() {
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  const [error, setError] = useState<string | null>(null);
  const [loading, setLoading] = useState(false);
  const [remember, setRemember] = useState(false);
  const signIn = useSession((session) => session.signIn);

  async function submit() {
    setError(null);
    setLoading(true);
    try {
      const { user, token } = await logIn(email, password);
      signIn(user, token);
    } catch (failure) {
      console.error(`Login failed: ${failure instanceof ApiError ? failure.status : failure}`);
      setError(messageOf(failure));
    } finally {
      setLoading(false);
    }
  }

  return (
    <View style={styles.screen}>
      <Text role="heading" style={styles.title}>
        안녕하세요
      </Text>
      <Text style={styles.subtitle}>오늘 아침의 동네 소식을 만나 보세요</Text>
      <TextInput
        testID="email"
        accessibilityLabel="이메일"
        placeholder="이메일"
        placeholderTextColor={colors.muted}
        autoCapitalize="none"
        keyboardType="email-address"
        style={styles.field}
        value={email}
        onChangeText={setEmail}
      />
      <TextInput
        testID="password"
        accessibilityLabel="비밀번호"
        placeholder="비밀번호"
        placeholderTextColor={colors.muted}
        secureTextEntry
        style={styles.field}
        value={password}
        onChangeText={setPassword}
        onSubmitEditing={submit}
      />
      <View style={styles.option}>
        <Text style={styles.optionLabel}>자동 로그인</Text>
        <Switch
          testID="remember"
          accessibilityLabel="자동 로그인"
          value={remember}
          onValueChange={setRemember}
        />
      </View>
      <View style={styles.submit}>
        <Button testID="login" title="로그인" color={buttonColor} disabled={loading} onPress={submit} />
      </View>
      {error && <ErrorNotice message={error} />}
    </View>
  );
}

// Button's colour is that of its title on iOS, and of its background on Android.
const buttonColor = Platform.select({ ios: colors.card, default: colors.accent });

const styles = StyleSheet.create({
  screen: { ...column, top: '13%', flex: 1, maxWidth: 480, gap: 12, paddingHorizontal: 24 },
  title: { fontSize: 32, fontWeight: '800', color: colors.text },
  subtitle: { marginBottom: 16, fontSize: 15, color: colors.muted },
  field: {
    height: 52,
    paddingHorizontal: 16,
    borderWidth: 1,
    borderColor: colors.border,
    borderRadius: 12,
    backgroundColor: colors.card,
    fontSize: 16,
    color: colors.text,
  },
  option: { flexDirection: 'row', alignItems: 'center', justifyContent: 'space-between', paddingVertical: 4 },
  optionLabel: { fontSize: 15, color: colors.text },
  submit: {
    height: 52,
    justifyContent: 'center',
    borderRadius: 12,
    backgroundColor: Platform.select({ ios: colors.accent }),
  },
});
