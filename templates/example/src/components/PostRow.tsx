import { memo, useState } from 'react';
import { Pressable, StyleSheet, Text, TouchableOpacity, View } from 'react-native';
import type { Post } from '../api';
import { colors } from '../theme';

type Props = { post: Post; onOpen: (id: number) => void };

export const PostRow = memo(function PostRow({ post, onOpen }: Props) {
  const [liked, setLiked] = useState(false);
  return (
    <View style={styles.row}>
      <Pressable testID="post" role="button" style={styles.story} onPress={() => onOpen(post.id)}>
        <Text style={styles.author}>{post.author}</Text>
        <Text style={styles.title}>{post.title}</Text>
        <Text style={styles.body} numberOfLines={2}>
          {post.body}
        </Text>
      </Pressable>
      <TouchableOpacity
        testID="like"
        accessibilityRole="button"
        accessibilityState={{ selected: liked }}
        style={[styles.like, liked && styles.liked]}
        onPress={() => setLiked(!liked)}
      >
        <Text style={[styles.count, liked && styles.likedCount]}>좋아요 {post.likes + Number(liked)}</Text>
      </TouchableOpacity>
    </View>
  );
});

const styles = StyleSheet.create({
  row: { flexDirection: 'row', alignItems: 'center', borderRadius: 16, backgroundColor: colors.card },
  story: { flex: 1, gap: 6, padding: 18 },
  author: { fontSize: 13, fontWeight: '600', color: colors.accent },
  title: { fontSize: 18, fontWeight: '700', color: colors.text },
  body: { fontSize: 14, lineHeight: 20, color: colors.muted },
  like: {
    minHeight: 48,
    justifyContent: 'center',
    marginRight: 14,
    paddingHorizontal: 12,
    borderRadius: 24,
    backgroundColor: colors.accentSoft,
  },
  liked: { backgroundColor: colors.accent },
  count: { fontSize: 13, fontWeight: '600', color: colors.accent },
  likedCount: { color: colors.card },
});
