type Props = Record<string, any>;

/** The fields of React's fiber that the runtime reads. Only react/ may depend on their meaning. */
interface Fiber {
  tag: number;
  key: string | null;
  type: any;
  elementType: any;
  stateNode: any;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  index: number;
  flags: number;
  memoizedProps: any;
  memoizedState: any;
  dependencies: { firstContext: any } | null;
  selfBaseDuration?: number;
  _debugOwner?: Fiber | null;
}

interface FiberRoot {
  current: Fiber;
  pendingLanes: number;
  suspendedLanes: number;
}

type HostInstance = Record<string, any>;

interface Renderer {
  rendererPackageName?: string;
  getCurrentFiber?(): Fiber | null;
  overrideHookState?(fiber: Fiber, slot: number, path: string[], value: unknown): void;
}

interface CommitObserver {
  mounted?(fiber: Fiber): void;
  /** It rendered, or has new props. */
  updated?(fiber: Fiber, before: Fiber): void;
  /** A host view, other than a plain View, that is as it was but for something below it. */
  changedBelow?(host: Fiber): void;
  unmounted?(fiber: Fiber): void;
  committed?(): void;
}

/** A current fiber, with the path by which a walk from its root came to it. */
interface TreeNode {
  fiber: Fiber;
  parent: TreeNode | null;
  hidden: boolean;
}

type HookSite = [hook: string, bindings: [variable: string, path: (string | number)[]][]];

interface HookCall {
  site: HookSite;
  value: any;
  /** Calls from this index up to this call's own were made inside it. */
  firstInner: number;
}

interface StateSource {
  calls?: HookCall[];
  fields?: Props | null;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Point {
  x: number;
  y: number;
}

/** A host view that is on screen. */
interface View {
  node: TreeNode;
  box: Box;
  /** The part of `box` that no edge cuts off. */
  seen: Box;
  /** What its children are cut to. */
  clip: Box;
  /** With that of the views around it. */
  opacity: number;
  /** It is a native header, or inside one. */
  isInHeader: boolean;
  parent: View | null;
  children: View[];
  /** Its place in `Scene.painted`, and that of the last view inside it. */
  order: number;
  lastInside: number;
}

interface Scene {
  /** In the order of the tree. */
  views: View[];
  painted: View[];
  modal: TreeNode | null;
  screen: Box;
}

interface Attribute {
  path: string[];
  operator: string | null;
  value: string;
}

/** One compound of a selector, as rnmcp_cli/screen/selectors.py parses it. */
interface Step {
  combinator: ' ' | '>';
  names: string[];
  ids: string[];
  attributes: Attribute[];
  texts: string[];
  roles: string[];
  states: string[];
  has: Selector[];
  not: Selector[];
  /** From 1; -1 is the last. */
  position: number | null;
}

type Selector = Step[][];

interface Target {
  ref?: number;
  selector?: Selector;
  point?: Point;
}

/** Why a target cannot be used. rnmcp_cli/screen/obstacles.py words each kind. */
interface Obstacle {
  obstacle: string;
  [detail: string]: unknown;
}

/** What the headless host tells the app about itself. */
interface HeadlessHost {
  id: string;
  port: number;
  private: boolean;
  rootTag: number;
  engine: string;
  call(method: string, params: unknown): Promise<unknown>;
  missingNative: string[];
  onMissingNative?: (name: string) => void;
  newSecrets?: () => [number: number, name: string, value: string][];
  /** Whether a brief native animation or a gesture is still under way. */
  isMoving(): boolean;
  animatedPropsOf(shadowNode: unknown): Props | null | undefined;
}

declare var __DEV__: boolean;
declare var __rnmcp: Record<string, Function> | undefined;
declare var __rnmcpHeadless: HeadlessHost | undefined;
declare var __r: { (id: number): any; getModules?(): Map<number, any> };
declare var __REACT_DEVTOOLS_GLOBAL_HOOK__: {
  renderers: Map<number, Renderer>;
  onCommitFiberRoot?(renderer: number, subject: any): void;
  onCommitFiberUnmount?(renderer: number, subject: any): void;
};
declare var nativeFabricUIManager: any;
declare var nativeLoggingHook: (text: string, level: number) => void;
declare var WebSocket: any;
declare var ErrorUtils: any;
declare var console: any;
declare var atob: (base64: string) => string;
declare var btoa: (bytes: string) => string;
declare var fetch: (url: string) => Promise<any>;
declare var Blob: any;
declare var FileReader: any;
declare var FormData: any;
declare var ReadableStream: any;
declare var Response: any;
declare var TextDecoder: any;
declare var TextEncoder: any;
declare var URLSearchParams: any;
declare var performance: { now(): number };
declare var setTimeout: (callback: (...args: any[]) => void, ms?: number, ...args: any[]) => number;
declare var clearTimeout: (id: number | undefined) => void;
declare var clearInterval: (id: number | undefined) => void;
declare var setInterval: (callback: (...args: any[]) => void, ms?: number, ...args: any[]) => number;
declare var requestAnimationFrame: (callback: (time: number) => void) => number;

/** Written by rnmcp_cli/link/credentials.py. */
declare module '*/pairing.json' {
  export const project: string;
  export const port: number;
  export const token: string;
  export const hubProofHash: string;
}

// The runtime uses the app's own copy, of whichever version.
declare module 'react-native';
declare module 'react';
