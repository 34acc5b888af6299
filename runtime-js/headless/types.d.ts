// What the host (Node) and the guest (the app's engine) share, and the interface of a stand-in.

import type { Scene, Shape } from './drawing';

export type Props = Record<string, any>;
export type Functions = Record<string, (...args: any[]) => any>;
export type Point = { x: number; y: number };
export type Rect = Point & { width: number; height: number };

export interface Device {
  platform: 'ios' | 'android';
  width: number;
  height: number;
  scale: number;
  fontScale: number;
  insets: { top: number; right: number; bottom: number; left: number };
  orientation: 'portrait' | 'landscape-left' | 'upside-down' | 'landscape-right';
  /** The size in portrait. */
  upright: { width: number; height: number };
  /** The system's. */
  colorScheme: 'light' | 'dark';
  /** What the app chose over it, until the next reload. */
  appScheme?: 'light' | 'dark';
}

/** What `native.on` hears of, and what the listener gets. */
export interface Happenings {
  /** A promise that the listener returns is awaited. */
  clearData: null;
  /** `native.device` has the new size, orientation and insets. */
  screenChanged: null;
  openUrl: string;
  appState: 'active' | 'background';
  /** Android's back key. What takes it keeps it from the app. */
  back: { isTaken: boolean };
  editingKey: 'enter' | 'delete';
  touchTaken: null;
  paint: Scene;
  /** The views that a commit has added and removed. */
  committed: { added: View[]; gone: View[] };
  /** An action waits while a listener returns true. */
  isMoving: null;
}

/** A finger that a native view follows. */
export interface Drag {
  /** From where the finger came down, in the view's own coordinates. */
  move(distance: Point): void;
  end(): void;
}

/** The host's command line, written by rnmcp_cli/devices/headless/host.py. */
export interface Options {
  id: string;
  platform: Device['platform'];
  port: number | null;
  private: boolean;
  offline: boolean;
  tellsSecrets: boolean;
  loopbackOnly: boolean;
  hermes: string | null;
  standIns: string[];
  appDir: string;
  packagesDir: string;
  bundleUrl: string;
  usesExpo: boolean;
  /** From Expo's dev server. It holds the app's config. */
  expoManifest?: Props;
  /** What the app had stored when this run began, as entries by store. */
  stored: Record<string, [string, string][]>;
  /** Read by the host from the installed package. */
  reactNativeVersion: { major: number; minor: number; patch: number; prerelease: string | null };
}

/** One revision of a view, as React holds it. */
export interface ShadowNode {
  view: View;
  props: Props;
  children: ShadowNode[];
}

/** What lasts of a view from one revision to the next. */
export interface View {
  tag: number;
  name: string;
  /** React's fiber. */
  handle: any;
  /** The mounted revision; null before mounting and after unmounting. */
  node: ShadowNode | null;
  /** React's props, under those of setNativeProps and of animations. */
  props: Props;
  nativeProps: Props | null;
  animatedProps: Props | null;
  parent: View | null;
  children: View[];
  /** Relative to the parent, before scrolling and transforms; null until laid out. */
  frame: Rect | null;
  /** What only the native side knows, such as `scroll` and `text`. The host gets a copy. */
  state: Props;
  standIn: ViewStandIn;
}

export interface ViewStandIn {
  /** Its content is measured from its own origin, and lies above the rest of the app. */
  isWindow?: boolean;
  /** Layout styles that the native view imposes on top of its props. */
  style?(view: View): Props;
  mounted?(view: View): void;
  updated?(view: View, previous: Props): void;
  childrenChanged?(view: View, previous: View[]): void;
  laidOut?(view: View): void;
  /** One of its children has a new frame. */
  contentLaidOut?(view: View): void;
  unmounted?(view: View): void;
  /** What the native control does by itself when a finger lifts from it. */
  tapped?(view: View): void;
  /** A finger has started to move over it. Null leaves the finger to the views around it. */
  dragged?(view: View, axis: 'x' | 'y'): Drag | null;
  /** Its look in a screenshot: over its background, and under its children. */
  draw?(view: View): Shape[];
  drawOver?(view: View): Shape[];
  /** The others are neither painted nor touched. */
  shownChildren?(view: View): View[];
  /** For a view of an Expo module: the props and the events (`onName`) that React is to pass on. */
  expoProps?: string[];
  commands?: Record<string, (view: View, ...args: any[]) => void>;
}

export interface Supplies {
  /** Null declares a module that is optional, so that asking for it is not reported as missing. */
  modules?: Record<string, object | null>;
  views?: Record<string, ViewStandIn>;
  globals?: Props;
  /** Reached through `__rnmcpHeadless.call(name, params)`. */
  controls?: Functions;
}

export type StandIn = (native: typeof import('./guest/native')) => Supplies;

/** tag, name, props, imposed style, state, isWindow */
export type ViewRecord = [number, string, Props, Props | null, Props, boolean];
export interface Changes {
  views: ViewRecord[];
  children: [number, number[]][];
  removed: number[];
}

/** The host's copy of a view: enough to lay it out and to paint it. */
export interface HostView {
  tag: number;
  name: string;
  props: Props;
  state: Props;
  isWindow: boolean;
  parent: HostView | null;
  children: HostView[];
  frame: Rect | null;
  /** The layout styles that the Yoga node has now. */
  style: Props;
  /** Null for a piece of text, which its paragraph lays out. */
  yoga: any;
}

/** What the host's services get. It lasts until the app reloads. */
export interface Run {
  options: Options;
  device: Device;
  tree: ReturnType<typeof import('./host/tree').createTree>;
  blobs: Map<string, Buffer>;
  /** Aborted when the run ends. */
  signal: AbortSignal;
  /** Calls a receiver of the guest in a task of its own. */
  send(name: string, ...args: unknown[]): void;
  /** Raises a device event in the app. */
  emit(name: string, payload: unknown): void;
  reload(): void;
}

/** `methods` answer the guest's `post` and `request`; `controls` answer `__rnmcpHeadless.call`. */
export type Service = (run: Run) => { methods?: Functions; controls?: Functions };

export interface Engine {
  /** Whether the guest gets the return value of a `post`. */
  synchronous: boolean;
  /** Runs one task and its microtasks, then lets the guest hand over its changed views. */
  turn(message: string): Promise<void> | void;
  stop(): void;
}
