import { NativeModules } from 'react-native';

export type User = { id: number; name: string; email: string };
export type Post = { id: number; author: string; title: string; body: string; likes: number };

// The API lives on the Metro that served this bundle.
const [ORIGIN] = NativeModules.SourceCode.getConstants().scriptURL.match(/^https?:\/\/[^/]+/);

export class ApiError extends Error {
  status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

async function call<Reply>(path: string, init: RequestInit): Promise<Reply> {
  const response = await fetch(`${ORIGIN}/api${path}`, init);
  if (response.ok) return response.json();
  const body = await response.json().catch(() => ({}));
  throw new ApiError(response.status, body.error ?? `요청이 실패했습니다 (${response.status})`);
}

export function messageOf(failure: unknown) {
  return failure instanceof ApiError ? failure.message : '서버에 연결할 수 없습니다';
}

export function logIn(email: string, password: string) {
  return call<{ user: User; token: string }>('/login', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ email, password }),
  });
}

export function fetchPosts(token: string) {
  return call<Post[]>('/posts', { headers: { Authorization: `Bearer ${token}` } });
}

export function fetchPost(token: string, id: number) {
  return call<Post>(`/posts/${id}`, { headers: { Authorization: `Bearer ${token}` } });
}
