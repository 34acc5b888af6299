import type { NativeStackScreenProps } from '@react-navigation/native-stack';

export type Routes = { Login: undefined; Feed: undefined; Detail: { id: number } };
export type ScreenProps<Name extends keyof Routes> = NativeStackScreenProps<Routes, Name>;
