// The draw list. notebook_particles/drawlist.py defines what each field means.

export type Vec3 = [number, number, number];
export type Uniforms = Record<string, number[]>;

export interface Canvas {
  width: number;
  height: number;
  duration: number;
  playback: "loop" | "once" | "endless";
}

export interface Camera {
  eye: Vec3;
  target: Vec3;
  up: Vec3;
  fov: number;
  near: number;
  far: number;
  height: number | null;
}

export type Bits = 32 | 16 | 8;

export interface Pass {
  target: string;
  scale: number;
  bits: Bits;
  depth: boolean;
  clear: [number, number, number, number] | null;
  draws: string[];
}

export interface Attribute {
  blob: string;
  type: "uint16" | "float32";
  size: number;
}

export type Filter = "nearest" | "linear";
export type Image = { blob: string; width: number; height: number };
export type Sampler = (Image | { target: string }) & { filter?: Filter };
export type Range = [first: number, count: number];

export interface Draw {
  vertex: string;
  fragment: string;
  attributes: Record<string, Attribute>;
  indices: string | null;
  textures: Record<string, Sampler>;
  uniforms: Record<string, string>;
  primitive: "sprites" | "triangles" | "triangle_strip" | "lines";
  ranges: Range[];
  blend: [number, number, number, number] | null;
  depth_test: boolean;
  depth_write: boolean;
  cull: boolean;
  live_count: { vertex: string; fragment: string } | null;
}

export interface Schedule {
  repeats: { period: number | null; begin: number; end: number } | null;
  clocks: Record<string, { offset: number; period: number | null }>;
  live_range: [rate: number, start: number, stop: number] | null;
  size: { pixels: number; world: number } | null;
}

export interface Parts {
  canvas: Canvas;
  camera: Camera;
  passes: Pass[];
  [draw: `draw:${string}`]: Draw;
  [schedule: `schedule:${string}`]: Schedule;
  [values: `uniforms:${string}`]: Uniforms;
}

export type Blobs = Record<string, Uint8Array>;

/** Never changed once built, so a part that is the same object needs no new work. */
export interface DrawList {
  parts: Parts;
  blobs: Blobs;
}
