// Curves, gradients and tracks of vectors, over a life or on the effect's timeline.
// They read their keys from the rows below them, of which only the chosen key's show.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../camera/vector";
import { Button } from "../buttons";
import { arrow, drag, focus, percent } from "../input";
import { fractionOf, limited, rounded, roundUp, written } from "../numbers";
import { nameOf, partOf, type Row, type Spread } from "../rows";
import { type Change, type Store, useStore } from "../store";
import { css } from "./color";

export interface KeysProps<T> {
  row: Row<(Spread<T> | null)[]>;
  chosen: number;
  choose(index: number): void;
}

interface Key<T> extends Spread<T> {
  /** From 0 to 1 across the plot. */
  x: number;
  at?: Row<number>;
  row?: Row<T>;
  /** Whether it is one value, which a drag can set. */
  constant: boolean;
}

function keysOf<T>(store: Store, curve: KeysProps<T>["row"]): Key<T>[] {
  return curve.value.map((spread, i) => {
    const at = partOf<number>(store.sheet.rows, curve, curve.axis.part, i);
    const row = partOf<T>(store.sheet.rows, curve, "values", i);
    const value = row && store.value(row);
    const [low, high] = row?.editor === "range" ? (value as number[]) : [value, value];
    const middle = row?.editor === "range" ? ((low as number) + (high as number)) / 2 : value;
    const own = spread && row?.editor !== "range" ? spread : ({ low, middle, high } as Spread<T>);
    return { ...own, x: fractionOf(curve.axis, at ? store.value(at) : 0), at, row, constant: !spread };
  });
}

/** The keys on an axis that holds still during a drag, though moving the last key may change the duration. */
function useKeys<T>(row: KeysProps<T>["row"]) {
  const held = useRef({ axis: row.axis, dragging: false }).current;
  if (!held.dragging) held.axis = row.axis;
  const steady = { ...row, axis: held.axis };
  const onDrag = (dragging: boolean) => Object.assign(held, { dragging });
  return { row: steady, keys: keysOf(useStore(), steady), onDrag, dragging: held.dragging };
}

const GRID = "M0 0H1M0 .5H1M0 1H1M0 0V1M.25 0V1M.5 0V1M.75 0V1M1 0V1";
const EASES = { linear: (u: number) => u, smooth: (u: number) => u * u * (3 - 2 * u), step: () => 0 };

/** The numbers between the keys at `x`, mixed as the shader mixes them. */
function sample(
  keys: Key<number | number[]>[],
  { ease }: Row["axis"],
  x: number,
  part: keyof Spread<number> = "middle",
): number[] {
  const next = keys.findIndex((key) => key.x > x);
  const [a, b] =
    next < 0 ? [keys[keys.length - 1], keys[keys.length - 1]] : [keys[Math.max(next - 1, 0)], keys[next]];
  const share = a === b ? 0 : EASES[ease]((x - a.x) / (b.x - a.x));
  const [from, to] = [a, b].map((key) => [key[part]].flat());
  return from.map((number, i) => number + share * (to[i] - number));
}

/** Where to sample a curve to draw it: evenly, and on both sides of each key. */
function stopsOf(keys: Key<unknown>[]): number[] {
  const even = Array.from({ length: 65 }, (_, i) => i / 64);
  return [...even, ...keys.flatMap((key) => [Math.max(key.x - 1e-6, 0), key.x])].sort((a, b) => a - b);
}

interface PlotProps<T> extends KeysProps<T> {
  keys: Key<T>[];
  children: ComponentChildren;
  style(key: Key<T>): Record<string, string>;
  /** A key's value when it is moved up by this share of the plot's height, if that changes it. */
  raised?(key: Key<T>, by: number): unknown;
  /** The value of a new key at `x`, and at height `y` if a click chose one. */
  fresh(x: number, y?: number): T | null;
  onDrag?(dragging: boolean): void;
}

function Plot<T>({ row, keys, chosen, choose, children, style, raised, fresh, onDrag }: PlotProps<T>) {
  const store = useStore();
  const area = useRef<HTMLDivElement>(null);
  const { axis } = row;
  const onAxis = (x: number) => rounded(axis.low + x * (axis.high - axis.low), (axis.high - axis.low) / 200);
  const canAdd = store.live && keys.length < axis.most;

  const shift = (index: number, dx: number, dy: number) => {
    const key = keys[index];
    if (!key.at) return;
    const [least, most] = [keys[index - 1]?.at, keys[index + 1]?.at].map((at) => at && store.value(at));
    const start = axis.low + key.x * (axis.high - axis.low);
    const place = clamp(dx ? onAxis(key.x + dx) : start, least ?? axis.low, most ?? axis.high);
    const changes: Change[] = [[key.at, limited(key.at.scale, place)]];
    const value = raised?.(key, dy);
    if (key.row && value !== undefined) changes.push([key.row, value]);
    store.move(...changes);
  };
  const add = (x: number, y?: number) => {
    if (!canAdd) return;
    choose(keys.filter((key) => key.x <= x).length);
    store.on(row, "add_key", { at: onAxis(x), value: fresh(x, y) });
  };
  const addInWidestGap = () => {
    const edges = [0, ...keys.map((key) => key.x), 1];
    const gaps = edges.slice(1).map((edge, i) => edge - edges[i]);
    const widest = gaps.indexOf(Math.max(...gaps));
    add(edges[widest] + gaps[widest] / 2);
  };
  const remove = (index: number) => {
    const key = keys[index].row;
    if (!key?.removable || keys.length <= 2) return;
    choose(Math.max(index - 1, 0));
    store.on(key, "remove");
  };
  const onPress = (index: number, press: PointerEvent) => {
    const { width, height } = (area.current as HTMLElement).getBoundingClientRect();
    let moved = false;
    const follow = (event: PointerEvent) => {
      const [dx, dy] = [event.clientX - press.clientX, press.clientY - event.clientY];
      moved ||= Math.hypot(dx, dy) > 2;
      if (moved) shift(index, dx / width, dy / height);
    };
    choose(index);
    focus(press.currentTarget as Element);
    onDrag?.(true);
    drag(press, follow, () => {
      onDrag?.(false);
      store.finish();
      choose(index);
    });
  };
  const onClick = (event: MouseEvent) => {
    if ((event.target as Element).closest("button")) return;
    const { left, bottom, width, height } = (area.current as HTMLElement).getBoundingClientRect();
    add(clamp((event.clientX - left) / width, 0, 1), (bottom - event.clientY) / height);
  };
  const onKeyDown = (index: number, event: KeyboardEvent) => {
    const step = arrow(event);
    if (step) shift(index, step[0] / 100, step[1] / 50);
    else if (event.key === "Delete" || event.key === "Backspace") remove(index);
  };

  return (
    <div class={`nbp-wide nbp-${row.editor === "gradient" ? "gradient" : "curve"}`}>
      {/* biome-ignore lint/a11y: the button below adds a key without a pointer. */}
      <div class="nbp-plot" title={canAdd ? "Click to add a key" : undefined} onClick={onClick}>
        <div class="nbp-area" ref={area}>
          {children}
          {keys.map((key, index) => (
            <button
              key={index}
              type="button"
              class="nbp-key"
              aria-label={`${nameOf(row)} key ${index}`}
              aria-pressed={index === chosen}
              title={store.live ? "Drag to move. Double-click to remove." : "Drag to move"}
              style={{ left: percent(key.x), ...style(key) }}
              onPointerDown={(press) => onPress(index, press)}
              onFocus={() => choose(index)}
              onDblClick={() => remove(index)}
              onKeyDown={(event) => onKeyDown(index, event)}
              onKeyUp={() => store.finish()}
            />
          ))}
        </div>
      </div>
      <div class="nbp-ends">
        <span>{axis.start}</span>
        {canAdd && (
          <Button name={`Add a key to ${nameOf(row)}`} icon="add" onClick={addInWidestGap}>
            key
          </Button>
        )}
        <span>{axis.end}</span>
      </div>
    </div>
  );
}

export function CurveEditor(props: KeysProps<number>) {
  const plot = useKeys(props.row);
  const { keys, row } = plot;
  const limits = keys.find((key) => key.row?.scale)?.row?.scale ?? props.row.scale;
  // The plot fits the keys, but not while one is being dragged.
  const held = useRef({ low: 0, high: 1 }).current;
  if (!plot.dragging) {
    const [least, most] = [Math.min(...keys.map((key) => key.low)), Math.max(...keys.map((key) => key.high))];
    held.low = least < 0 ? -roundUp(-least) : 0;
    held.high = most > 0 ? roundUp(most) : held.low ? 0 : limits.high;
  }
  const span = held.high - held.low;
  const height = (value: number) => (value - held.low) / span;
  const tidy = (value: number) => limited(limits, rounded(value, span / 100));
  const points = (part: keyof Spread<number>) =>
    stopsOf(keys).map((x) => `${x},${1 - height(sample(keys, row.axis, x, part)[0])}`);
  const raised = (key: Key<number>, by: number) => {
    const lifted = (value: number) => (by ? tidy(value + by * span) : value);
    if (key.row?.editor === "range") return [key.low, key.high].map(lifted);
    return key.constant ? lifted(key.middle) : undefined;
  };
  return (
    <Plot
      {...props}
      {...plot}
      style={(key) => ({ top: percent(1 - clamp(height(key.middle), 0, 1)) })}
      raised={raised}
      fresh={(x, y) =>
        tidy(y === undefined ? sample(keys, row.axis, x)[0] : held.low + clamp(y, 0, 1) * span)
      }
    >
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="nbp-grid" d={GRID} />
        <polygon points={`0,${1 - height(0)} ${points("middle").join(" ")} 1,${1 - height(0)}`} />
        <polygon points={[...points("low"), ...points("high").reverse()].join(" ")} />
        <polyline points={points("middle").join(" ")} />
      </svg>
      <small class="nbp-top">{written(held.high)}</small>
      <small class="nbp-bottom">{written(held.low)}</small>
    </Plot>
  );
}

const AXIS_COLORS = ["#e5534b", "#46a758", "#3f86e0"];

/** A line for each axis. Keys move only in time here; the rows below set their values. */
export function TrackEditor(props: KeysProps<number[]>) {
  const plot = useKeys(props.row);
  const { keys, row } = plot;
  const most = roundUp(Math.max(...keys.flatMap((key) => key.middle.map(Math.abs))) || 1);
  const line = (axis: number) =>
    stopsOf(keys).map((x) => `${x},${0.5 - (0.5 * sample(keys, row.axis, x)[axis]) / most}`);
  return (
    <Plot {...props} {...plot} style={() => ({ top: "50%" })} fresh={() => null}>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="nbp-grid" d={GRID} />
        {keys[0].middle.map((_, axis) => (
          <polyline key={axis} points={line(axis).join(" ")} style={{ stroke: AXIS_COLORS[axis] }} />
        ))}
      </svg>
      <small class="nbp-top">{written(most)}</small>
      <small class="nbp-bottom">{written(-most)}</small>
    </Plot>
  );
}

export function GradientEditor(props: KeysProps<number[]>) {
  const plot = useKeys(props.row);
  const { keys, row } = plot;
  // CSS would mix premultiplied colours, so it gets many stops.
  const stops = Array.from({ length: 65 }, (_, i) => sample(keys, row.axis, i / 64));
  const ramp = (colors: number[][]) => ({ "--nbp-paint": `linear-gradient(to right, ${colors.map(css)})` });
  return (
    <Plot
      {...props}
      {...plot}
      style={(key) => ({ "--nbp-paint": css([...key.middle.slice(0, 3), 1]) })}
      fresh={(x) => sample(keys, row.axis, x).map((channel) => rounded(channel, 0.001))}
    >
      {/* A faint colour is hard to judge, so the upper half leaves alpha out. */}
      <div class="nbp-ramp nbp-checks" style={ramp(stops.map((color) => [...color.slice(0, 3), 1]))} />
      <div class="nbp-ramp nbp-checks" style={ramp(stops)} />
    </Plot>
  );
}
