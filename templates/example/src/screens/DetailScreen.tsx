import { useEffect, useState } from 'react';
import { ActivityIndicator, Button, ScrollView, StyleSheet, Text } from 'react-native';
import { fetchPost, messageOf, type Post } from '../api';
import { ErrorNotice } from '../components/ErrorNotice';
import type { ScreenProps } from '../routes';
import { useSession } from '../session';
import { colors, column } from '../theme';

export function DetailScreen({ route, navigation }: ScreenProps<'Detail'>) {
  const token = useSession((session) => session.token);
  const [post, setPost] = useState<Post | null>(null);
  const [error, setError] = useState<string | null>(null);
  const { id } = route.params;

  useEffect(() => {
    if (token) fetchPost(token, id).then(setPost, (failure) => setError(messageOf(failure)));
  }, [token, id]);

  return (
    <ScrollView testID="detail" contentContainerStyle={styles.page}>
      {error && <ErrorNotice message={error} />}
      {!post && !error && <ActivityIndicator />}
      {post && (
        <>
          <Text style={styles.author}>{post.author}</Text>
          <Text testID="title" role="heading" style={styles.title}>
            {post.title}
          </Text>
          <Text style={styles.body}>{post.body}</Text>
        </>
      )}
      <Button testID="back" title="목록으로" color={colors.accent} onPress={() => navigation.goBack()} />
    </ScrollView>
  );
}

const styles = StyleSheet.create({
  page: { ...column, gap: 12, padding: 24 },
  author: { fontSize: 14, fontWeight: '600', color: colors.accent },
  title: { fontSize: 26, fontWeight: '800', color: colors.text },
  body: { marginBottom: 16, fontSize: 17, lineHeight: 26, color: colors.text },
});
