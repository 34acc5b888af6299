import { create } from 'zustand';
import type { User } from './api';

type Session = {
  user: User | null;
  token: string | null;
  signIn: (user: User, token: string) => void;
  signOut: () => void;
};

export const useSession = create<Session>((set) => ({
  user: null,
  token: null,
  signIn: (user, token) => set({ user, token }),
  signOut: () => set({ user: null, token: null }),
}));
