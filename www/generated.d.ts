// Modules that the build generates, and the values that crate/web passes to the page.

/** The exports of crate/web. */
declare module "web" {
  export default function init(options: { module_or_path: string }): Promise<Exports>;
  export function start(page: object, languages: string[], address: string, secure: boolean, bluetooth: boolean, stored: string[], installed: boolean): boolean;
  export function storage_status(problem: "" | "full" | "denied"): void;
  export function set_aside(stored: string[]): void;
  export function start_painter(): void;
  export function set_platform(reducedMotion: boolean, install: string, updateReady: boolean): void;
  export function set_push(state: "on" | "off" | "denied" | "failed", endpoint: string, key: Uint8Array): void;
  export function advance_frame(): boolean;
  export function paint_plainly(context: CanvasRenderingContext2D): void;
  export function part_linked(): void;
  export function stop(): void;
  export function is_jammed(): boolean;
  export function key(name: string, down: boolean, lag: number): void;
  export function pointer(phase: string, x: number, y: number, buttons: number, shift: boolean, ctrl: boolean, lag: number): void;
  export function wheel(x: number, y: number, across: number, down: number): void;
  export function activate(id: number, byKey: boolean, lag: number): void;
  export function typed(text: string): void;
  export function visible(shown: boolean): void;
  export function address(fragment: string): void;
  export function file_opened(name: string, bytes: Uint8Array, text: string): void;
  export function file_refused(tooLarge: boolean): void;
  export function edited(text: string, accepted: boolean): void;
  export function shared(result: "shared" | "copied" | "failed"): void;
  export function extra_fetched(name: string, hasCome: boolean, shown: boolean): void;
  export function responded(id: number, body: Uint8Array | undefined, isForeign: boolean): void;
  export function start_transport(storage: object): void;
  export function deliver_request(request: HeldRequest): void;
  export function transport_missing(): void;
}

declare module "env" {
  export function attach(exports: object): void;
}

declare module "site" {
  export const wasm: string;
  /** The later parts of the module, by name. A quick build has none. */
  export const parts: Record<string, string | undefined>;
  export const words: Record<string, Record<string, string>>;
}

/** What the first part of the module exports. `frame` is miniquad's. */
interface Exports {
  frame(): void;
  memory: WebAssembly.Memory;
}

/** A request to the transport, which only the game can read. */
type HeldRequest = object;

interface Rect {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** `kit::Item` */
interface Item {
  id: number;
  label: string;
  value: string;
  area: Rect;
  selected: boolean;
  role: "Button" | { Link: string } | { Field: { max_chars: number } };
}

type KeypadMode = "Joystick" | "Digits" | "Action";

/** `kit::Description` */
interface Description {
  screen: string;
  title: string;
  lines: string[];
  announcement: string;
  items: Item[];
  soft_keys: [string, string];
  keypad: KeypadMode;
  playing: boolean;
}

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

interface Window {
  CloseWatcher?: new () => { onclose: () => void; destroy(): void };
}
