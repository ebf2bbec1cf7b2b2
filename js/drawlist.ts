// biome-ignore-all format: generated
// Written by scripts/generate from notebook_particles/drawlist.py, which explains each field.

export type Vec3 = [x: number, y: number, z: number];

export type Rgba = [red: number, green: number, blue: number, alpha: number];

export type Range = [first: number, count: number];

export type LiveRange = [rate: number, start: number, stop: number];

export type BlendFactors = [source: number, destination: number, source_alpha: number, destination_alpha: number];

export type Bits = 32 | 16 | 8;

export type Filter = "nearest" | "linear";

export type Uniforms = Record<string, number[]>;

export interface CanvasOrigin {
  origin?: Vec3;
}

export interface Canvas {
  origin?: Vec3;
  width: number;
  height: number;
  duration: number;
  playback: "loop" | "once" | "endless";
  poster: number;
}

export interface Track {
  times: number[];
  values: (number | number[])[];
  ease: "linear" | "smooth" | "step";
}

export interface CameraMotion {
  keys?: Record<string, Track>;
  spin?: number;
}

export interface Camera {
  keys?: Record<string, Track>;
  spin?: number;
  eye: Vec3;
  target: Vec3;
  up: Vec3;
  fov: number;
  near: number;
  far: number;
  height: number | null;
}

export interface Probe {
  vertex: string;
  fragment: string;
}

export interface Shortcut {
  head_on: boolean;
  uniforms: string[];
}

export interface Sort {
  draws: string[];
  additive: string[];
  probe: Probe;
  shortcuts: Shortcut[];
}

export interface PassOptions {
  sort?: Sort;
}

export interface Pass {
  sort?: Sort;
  target: string;
  scale: number;
  bits: Bits;
  depth: boolean;
  clear: Rgba | null;
  draws: string[];
}

export interface Attribute {
  blob: string;
  type: "uint16" | "float32";
  size: number;
}

export interface Sampler {
  blob?: string;
  width?: number;
  height?: number;
  type?: "uint8" | "float32";
  target?: string;
  cache?: string;
  delay?: number;
  stream?: string;
  past?: number;
  filter?: Filter;
}

export interface Stream {
  feed: string;
  track: Track;
  period: number | null;
  end: number;
  width: number;
  height: number;
}

export interface Program {
  vertex: string;
  fragment: string;
}

export interface Cache {
  width: number;
  height: number;
  interval: number;
  checkpoints: number;
  progress: Program;
}

export interface Draw {
  vertex: string;
  fragment: string;
  attributes: Record<string, Attribute>;
  indices: string | null;
  textures: Record<string, Sampler>;
  uniforms: Record<string, string>;
  primitive: "sprites" | "triangles" | "triangle_strip" | "lines";
  ranges: Range[];
  blend: BlendFactors | null;
  depth_test: boolean;
  depth_write: boolean;
  cull: boolean;
  live_count: Probe | null;
}

export interface Clock {
  offset: number;
  period: number | null;
}

export interface Repeats {
  period: number | null;
  begin: number;
  end: number;
}

export interface SizeBound {
  pixels: number;
  world: number;
}

export interface Schedule {
  repeats: Repeats | null;
  clocks: Record<string, Clock>;
  live_range: LiveRange | null;
  size: SizeBound | null;
}

export interface Parts {
  canvas: Canvas;
  camera: Camera;
  passes: Pass[];
  [draw: `draw:${string}`]: Draw;
  [schedule: `schedule:${string}`]: Schedule;
  [uniforms: `uniforms:${string}`]: Uniforms;
  [cache: `cache:${string}`]: Cache;
  [stream: `stream:${string}`]: Stream;
}

export type Blobs = Record<string, Uint8Array>;

/** Never changed once built, so a part that is the same object needs no new work. */
export interface DrawList {
  parts: Parts;
  blobs: Blobs;
}
