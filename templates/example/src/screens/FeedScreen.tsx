import { useCallback, useEffect, useState } from 'react';
import { Button, FlatList, StyleSheet, Text, View } from 'react-native';
import { fetchPosts, messageOf, type Post } from '../api';
import { ErrorNotice } from '../components/ErrorNotice';
import { PostRow } from '../components/PostRow';
import { ProfileModal } from '../components/ProfileModal';
import type { ScreenProps } from '../routes';
import { useSession } from '../session';
import { colors, column } from '../theme';

export function FeedScreen({ navigation }: ScreenProps<'Feed'>) {
  const user = useSession((session) => session.user);
  const token = useSession((session) => session.token);
  const [posts, setPosts] = useState<Post[]>([]);
  const [error, setError] = useState<string | null>(null);
  const [refreshing, setRefreshing] = useState(false);
  const [profileOpen, setProfileOpen] = useState(false);

  const load = useCallback(async () => {
    if (!token) return;
    try {
      setPosts(await fetchPosts(token));
      setError(null);
    } catch (failure) {
      setError(messageOf(failure));
    }
  }, [token]);

  useEffect(() => {
    load();
  }, [load]);

  async function refresh() {
    setRefreshing(true);
    await load();
    setRefreshing(false);
  }

  const open = useCallback((id: number) => navigation.navigate('Detail', { id }), [navigation]);

  return (
    <View style={styles.screen}>
      <View style={styles.greeting}>
        <Text style={styles.hello}>{user?.name}님, 좋은 아침이에요</Text>
        <Button testID="profile" title="내 정보" color={colors.accent} onPress={() => setProfileOpen(true)} />
      </View>
      {error && <ErrorNotice message={error} />}
      <FlatList
        testID="feed"
        data={posts}
        renderItem={({ item }) => <PostRow post={item} onOpen={open} />}
        contentContainerStyle={styles.list}
        windowSize={5}
        refreshing={refreshing}
        onRefresh={refresh}
      />
      <ProfileModal visible={profileOpen} onClose={() => setProfileOpen(false)} />
    </View>
  );
}

const styles = StyleSheet.create({
  screen: { ...column, flex: 1, paddingHorizontal: 16 },
  greeting: {
    flexDirection: 'row',
    alignItems: 'center',
    justifyContent: 'space-between',
    paddingVertical: 12,
  },
  hello: { fontSize: 17, fontWeight: '600', color: colors.text },
  list: { gap: 12, paddingBottom: 40 },
});
