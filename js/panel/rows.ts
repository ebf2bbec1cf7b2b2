// What notebook_particles/widget/panel/ sends.
import type { Override } from "../player/frame_params";

export type Address = (string | number)[];

/** What a slider spans, and the hard limits beyond that. */
export interface Scale {
  low: number;
  high: number;
  whole?: boolean;
  logarithmic?: boolean;
  min?: number;
  max?: number;
}

/** A key of a curve that differs between particles. */
export interface Spread<T> {
  low: T;
  middle: T;
  high: T;
}

export interface Row<T = unknown> {
  /** The layer, child or effect that it belongs to. */
  node: number;
  address: Address;
  value: T;
  group: string;
  label: string;
  help: string;
  unit?: string;
  depth: number;
  editor: string;
  kind: string;
  /** The kinds that it can be switched to. */
  kinds: string[];
  /** Whether the kinds are plain choices, with no rows below them. */
  option?: boolean;
  removable: boolean;
  growable: boolean;
  revertible?: boolean;
  /** Why it cannot be edited. */
  locked?: string;
  /** Whether a drag takes effect only when it ends. */
  lazy?: boolean;
  scale: Scale;
  /** The uniforms that hold it. For a range, each holds one `end`. */
  uniforms?: (Omit<Override, "numbers"> & { end?: number })[];
  /** A curve's horizontal axis, the names of its ends, and the `most` keys that it takes. */
  axis: {
    low: number;
    high: number;
    start: string;
    end: string;
    most: number;
    /** The part of the curve that holds each key's place on the axis. */
    part: "at" | "times";
    ease: "linear" | "smooth" | "step";
  };
  sprites: string[];
  /** What the picture shows of it. */
  role: "point" | "shape" | "velocity" | null;
  /** Why the last edit was refused, and the text that was typed. */
  error?: string;
  typed?: string | null;
}

export interface Branch {
  id: number;
  title: string;
  depth: number;
  /** For a child, what launches it. */
  slot: string;
  visible: boolean;
}

/** Everything on show. */
export interface Sheet {
  tree: Branch[];
  layer: number | null;
  /** The selected layer's, then the effect's. */
  rows: Row[];
  images: { name: string; url: string }[];
  history: { undo: string | null; redo: string | null };
  notice: string;
  failure: string;
  /** A request from Python to turn to a tab. */
  turn: { group: string; id: string } | null;
}

export function keyOf({ node, address }: Pick<Row, "node" | "address">): string {
  return [node, ...address].join("/");
}

/** The row of one of a value's parts. */
export function partOf<T>(rows: Row[], whole: Row, ...steps: Address): Row<T> | undefined {
  const key = [keyOf(whole), ...steps].join("/");
  return rows.find((row) => keyOf(row) === key) as Row<T> | undefined;
}

/** A row's name for a screen reader, which has no indentation to go by: "velocity speed". */
export function nameOf({ address, label }: Row): string {
  const path = address.slice(
    0,
    typeof address.at(-1) === "number" && / \d+$|^at$|^weight$/.test(label) ? undefined : -1,
  );
  const words = path.filter(
    (step) => !["values", "parameters", "uniforms", "attributes"].includes(`${step}`),
  );
  return (path.length === address.length ? words : [...words, label]).join(" ").replaceAll("_", " ");
}
