// What the picture shows of the selected layer, in world space. Parts are known by their usual names, such as
// `center` and `radius`, so a new shape or collider that uses those is outlined too.
import { add, cross, length, scale, unit } from "../../camera/vector";
import type { Vec3 } from "../../drawlist";
import { nameOf, partOf, type Row } from "../rows";
import type { Change, Store } from "../store";

export interface Point {
  name: string;
  at: Vec3;
  /** Whether it belongs to a force or collider. */
  force: boolean;
  /** The edits that put it at `to`. `tidy` rounds a number to what a drag can mean. */
  moved(to: Vec3, tidy: (number: number) => number): Change[];
}

export interface Launch {
  from: Vec3;
  velocity: Vec3;
  /** A cone's half-angle, in radians. */
  spread: number;
  changed(velocity: Vec3, tidy: (number: number) => number): Change[];
}

export interface Gizmos {
  points: Point[];
  outlines: { line: Vec3[]; force: boolean }[];
  launch?: Launch;
}

const ORIGIN: Vec3 = [0, 0, 0];
const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const asVector = ([x, y, z = 0]: number[]): Vec3 => [x, y, z];

/** Two unit vectors across `normal`. */
function across(normal: Vec3): [Vec3, Vec3] {
  const side = unit(cross(Math.abs(unit(normal)[2]) < 0.9 ? [0, 0, 1] : [0, 1, 0], normal));
  return [side, cross(unit(normal), side)];
}

export function circle(center: Vec3, normal: Vec3, radius: number): Vec3[] {
  const [a, b] = across(normal);
  return Array.from({ length: 49 }, (_, i) => {
    const angle = (i * Math.PI) / 24;
    return add(center, add(scale(a, radius * Math.cos(angle)), scale(b, radius * Math.sin(angle))));
  });
}

function box(low: Vec3, high: Vec3): Vec3[][] {
  const corner = (bits: number) => asVector([0, 1, 2].map((axis) => (bits & (1 << axis) ? high : low)[axis]));
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4].filter((bit) => !(bits & bit)).map((bit) => [corner(bits), corner(bits | bit)]),
  );
}

/** A square patch of an endless plane. */
function patch(center: Vec3, normal: Vec3, reach: number): Vec3[][] {
  const [a, b] = across(normal).map((side) => scale(side, reach));
  const line = (along: Vec3, aside: Vec3) => [-1, 1].map((end) => add(add(center, aside), scale(along, end)));
  return [-1, -0.5, 0, 0.5, 1].flatMap((step) => [line(a, scale(b, step)), line(b, scale(a, step))]);
}

/** `reach` is how far an endless plane is drawn. */
export function gizmosOf(store: Store, reach: number): Gizmos {
  const rows = store.sheet.rows.filter((row) => row.node === store.sheet.layer);
  const numbers = (whole: Row, name: string | number) => {
    const row = partOf<number | number[]>(rows, whole, name);
    return row && ["number", "range", "vector", "direction"].includes(row.editor)
      ? [store.value(row)].flat()
      : undefined;
  };
  const found: Gizmos = { points: [], outlines: [] };

  for (const row of rows) {
    const [name, force] = [nameOf(row), row.address[0] === "force"];
    if (row.role === "point") {
      const old = store.value(row) as number[];
      const moved: Point["moved"] = (to, tidy) => [
        [row, old.map((was, i) => (to[i] === was ? was : tidy(to[i])))],
      ];
      found.points.push({ name, force, at: asVector(old), moved });
    }
    if (row.role !== "shape") continue;
    const vector = (...names: string[]) =>
      names.map((it) => numbers(row, it)).find((it) => it && it.length === 3) as Vec3 | undefined;
    const [center, normal, radius] = [
      vector("center", "position", "point"),
      vector("normal", "axis"),
      numbers(row, "radius"),
    ];
    const [start, end, low, high] = ["start", "end", "low", "high"].map((it) => vector(it));
    const axes = [0, 1, 2].map((axis) => partOf<number[]>(rows, row, axis));
    const level = partOf<number>(rows, row, "y");
    let lines: Vec3[][] = [];
    if (center && radius) {
      const [size, band] = [Math.max(...radius), Math.max(...(numbers(row, "width") ?? [0])) / 2];
      const normals = normal
        ? [normal]
        : ([
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ] as Vec3[]);
      lines = normals.flatMap((it) =>
        [...new Set([size - band, size + band])].map((r) => circle(center, it, r)),
      );
    } else if (center && normal)
      lines = [...patch(center, normal, reach), [center, add(center, scale(unit(normal), reach / 4))]];
    else if (start && end) lines = [[start, end]];
    else if (low && high) lines = box(low, high);
    else if (level?.editor === "number") {
      const at: Vec3 = [0, store.value(level), 0];
      lines = patch(at, [0, 1, 0], reach);
      found.points.push({ name: nameOf(level), force, at, moved: (to, tidy) => [[level, tidy(to[1])]] });
    } else if (axes.every((axis) => axis?.editor === "range")) {
      const ranges = (axes as Row<number[]>[]).map((axis) => store.value(axis));
      const at = asVector(ranges.map(mean));
      const moved: Point["moved"] = (to, tidy) =>
        ranges.map((ends, i) => [
          axes[i] as Row,
          ends.map((it) => (to[i] === at[i] ? it : tidy(it + to[i] - at[i]))),
        ]);
      lines = box(asVector(ranges.map((ends) => ends[0])), asVector(ranges.map((ends) => ends[1])));
      found.points.push({ name, force, at, moved });
    }
    found.outlines.push(...lines.map((line) => ({ line, force })));
  }

  const starts = found.points.filter(({ name }) => name.startsWith("position")).map(({ at }) => at);
  const from = scale(starts.reduce(add, ORIGIN), 1 / (starts.length || 1));
  const velocity = rows.find((row) => row.role === "velocity");
  if (velocity && starts.length) found.launch = launchOf(store, rows, velocity, from);
  return found;
}

function launchOf(store: Store, rows: Row[], row: Row, from: Vec3): Launch | undefined {
  if (row.editor === "vector") {
    const old = store.value(row) as Vec3;
    const changed: Launch["changed"] = (to, tidy) => [
      [row, to.map((it, i) => (it === old[i] ? it : tidy(it)))],
    ];
    return { from, velocity: old, spread: 0, changed };
  }
  const [direction, speed] = [
    partOf<Vec3>(rows, row, "direction"),
    partOf<number | number[]>(rows, row, "speed"),
  ];
  if (direction?.editor !== "direction" || !speed) return undefined;
  const angle = partOf<number>(rows, row, "angle");
  const speeds = ["number", "range"].includes(speed.editor) ? [store.value(speed)].flat() : null;
  const typical = speeds ? mean(speeds) : 1;
  return {
    from,
    velocity: scale(unit(store.value(direction)), typical),
    spread: angle?.editor === "number" ? (store.value(angle) * Math.PI) / 180 : 0,
    changed(to, tidy) {
      const size = length(to);
      const aimed: Change = [
        direction,
        size ? unit(to).map((it) => +it.toFixed(3) + 0) : store.value(direction),
      ];
      if (!speeds) return [aimed];
      // A range of speeds keeps its proportions.
      const scaled = speeds.map((it) => tidy(typical ? (it * size) / typical : size)).sort((a, b) => a - b);
      return [aimed, [speed, speed.editor === "range" ? scaled : scaled[0]]];
    },
  };
}
