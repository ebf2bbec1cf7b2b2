import type { Camera } from "../drawlist";
import type { ShaderProblem } from "../gl/program";
import type { Ring } from "../ui/note";
import type { Playback } from "../ui/viewer";

/** Where a control's value goes. The control's model ID is `control`. */
export interface Link {
  control: string;
  group: string;
  uniforms: string[];
  offset: number;
  /** A slider's value stands for `origin + step * value`. */
  origin: number;
  step: number;
  /** The result is rounded to a multiple of 1 / this. */
  grains: number | null;
  resizes: boolean;
}

/** The synced state of notebook_particles/widget/view.py, which explains each key. */
export interface State extends Playback {
  note: string;
  clicked: { x: number; y: number; time: number } | null;
  shader_error: ShaderProblem | null;
  _ring: Ring | null;
  _seek: string;
  _disposable: boolean;
  _capture: { id: string; time: number; width: number; height: number } | null;
  _steering: { id: string; camera: Camera } | null;
  _steered: string;
  _home: Camera;
  _links: Link[];
  _revision: number;
  _parts: string[];
  _slots: number;
  [part: `part:${string}`]: unknown;
  [slot: `blob:${number}`]: { key: string; data: DataView } | null;
  [control: `followed:${string}`]: unknown;
}

type Listener = (content: never, buffers: DataView<ArrayBuffer>[]) => void;
type Signal = Record<"connect" | "disconnect", (slot: () => void) => void>;

/** The part of anywidget's model interface that the view uses. */
export interface Model<S = State> {
  get<Key extends keyof S>(key: Key): S[Key];
  set<Key extends keyof S>(key: Key, value: S[Key]): void;
  save_changes(): void;
  send(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, callback: Listener): void;
  off(event: string, callback: Listener): void;
  /** Set by ipywidgets while it applies a change from the kernel. */
  _state_lock?: unknown;
  widget_manager?: {
    get_model(id: string): Promise<Model<{ value: unknown }>>;
    /** Only in JupyterLab and the hosts that are built from it. */
    kernel?: { status: string; isDisposed: boolean; statusChanged: Signal; disposed: Signal } | null;
  };
}

export function listen<S>(model: Model<S>, event: string, callback: Listener, signal: AbortSignal): void {
  if (signal.aborted) return;
  model.on(event, callback);
  signal.addEventListener("abort", () => model.off(event, callback));
}

/** Run `action`, which talks to the kernel. A view outlives its kernel, so failing is no error. */
export function ifConnected(action: () => void): void {
  try {
    action();
  } catch (error) {
    console.debug("notebook-particles: the kernel is gone.", error);
  }
}

export function uniqueId(): string {
  return Math.random().toString(36).slice(2);
}

export function save(model: Model, change: Partial<State>): void {
  for (const [key, value] of Object.entries(change)) model.set(key as keyof State, value);
  ifConnected(() => model.save_changes());
}

export function send(model: Model, content: object, buffers: ArrayBuffer[] = []): void {
  ifConnected(() => model.send(content, undefined, buffers));
}
