// How a stand-in says what its view looks like, and what the guest hands to the painter.

import type { Point, Props, Rect } from './types';

/** React Native's processed number, a PlatformColor or DynamicColorIOS object, or a CSS string. */
export type Colour = number | string | Props;
export type Gradient = { colors: Colour[]; locations?: number[] | null; from: Point; to: Point };
export type ImageSource = { uri: string; headers?: Record<string, string> | null; scale?: number };

/** A rectangle, unless it has one of `path`, `text`, `image` and `svg`. Lengths are points. */
export interface Shape {
  /** The whole view by default. */
  box?: Rect;
  opacity?: number;
  fill?: Colour | Gradient | null;
  stroke?: Colour | null;
  strokeWidth?: number;
  radius?: number;
  /** SVG path data, from the corner of the box. */
  path?: string;
  /** Centred vertically in the box. `style` has React Native's text styles, and `numberOfLines`. */
  text?: string;
  style?: Props;
  image?: ImageSource;
  /** Image's own modes, or `scale-down`. */
  resizeMode?: string;
  tint?: Colour | null;
  blur?: number;
  /** A whole SVG document, stretched over the box. */
  svg?: string;
}

export interface AlertLook {
  title?: string;
  message?: string;
  /** The text in the field of a prompt. */
  input?: string;
  buttons: { text: string; style?: 'cancel' | 'destructive' }[];
}

/** What only the guest knows about the picture. Stand-ins add to it when they hear `paint`. */
export interface Scene {
  scale: number;
  isDark: boolean;
  /** Tags, from back to front. */
  windows: number[];
  hidden: number[];
  /** By tag: the shapes under the view's children, and those over them. */
  drawings: Record<number, [Shape[], Shape[]]>;
  /** Remarks for the reply. */
  notes: string[];
  systemBars: boolean;
  statusBar?: { style: string; hidden: boolean };
  keyboard?: Rect;
  alert?: AlertLook;
}

/** One picture in the making. */
export interface Painting {
  run: import('./types').Run;
  scene: Scene;
  /** Images that it needs, and that have not arrived. */
  awaited: Promise<unknown>[];
  notes: Set<string>;
  /** Characters that no font has. */
  unknownLetters: Set<string>;
}
