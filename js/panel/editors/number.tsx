import { createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { messageOf } from "../../ui/dom";
import { arrow, drag, focus, percent } from "../input";
import { fractionOf, limited, nudged, parseNumbers, valueAt, written } from "../numbers";
import { nameOf, type Row, type Scale } from "../rows";
import { useStore } from "../store";

/** Shows under the row why its text is no number. */
export const Complain = createContext<(reason: string) => void>(() => {});

interface FieldProps {
  name: string;
  value: number;
  scale: Scale;
  digits?: number;
  disabled?: boolean;
  /** Whether "4 to 9" may be typed. */
  takesRange?: boolean;
  onMove(...numbers: number[]): void;
}

/** A number to type, or to step with the arrow keys. Text that is no number stays, to be corrected. */
export function NumberField({ name, value, scale, digits, disabled, takesRange, onMove }: FieldProps) {
  const [store, complain] = [useStore(), useContext(Complain)];
  const [draft, setDraft] = useState<{ text: string; over: number } | null>(null);
  const typed = draft?.over === value ? draft.text : null;
  const shown = written(value, digits);
  const drop = () => {
    setDraft(null);
    complain("");
  };
  const commit = () => {
    if (typed === null) return;
    try {
      const numbers = parseNumbers(typed, scale.whole);
      if (numbers.length > 1 && !takesRange) throw new Error(`Type one number; got "${typed}".`);
      onMove(...numbers.map((number) => (store.live ? number : limited(scale, number))));
      store.finish();
      drop();
    } catch (error) {
      complain(messageOf(error));
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter") commit();
    else if (event.key === "Escape") drop();
    else if (typed !== null && event.key.toLowerCase() === "z") event.stopPropagation();
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      drop();
      onMove(nudged(scale, value, arrow(event)?.[1] ?? 0));
    }
  };
  return (
    <input
      class="nbp-entry"
      type="text"
      aria-label={name}
      autocomplete="off"
      spellcheck={false}
      disabled={disabled}
      value={typed ?? shown}
      style={{ "--nbp-length": shown.length }}
      onInput={(event) => setDraft({ text: event.currentTarget.value, over: value })}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onKeyUp={() => store.finish()}
    />
  );
}

interface SliderProps {
  names: string[];
  values: number[];
  scale: Scale;
  lazy?: boolean;
  disabled?: boolean;
  /** A CSS background for the track. */
  track?: string;
  onMove(values: number[]): void;
}

/** One thumb, or two for a range. */
export function Slider({ names, values: given, scale: suited, lazy, disabled, track, onMove }: SliderProps) {
  const store = useStore();
  const [ahead, setAhead] = useState<number[] | null>(null);
  const values = ahead ?? given;
  // Python fits the span to the value. Under the user's own hand it must hold still, and not jump afterwards.
  const own = useRef({ scale: suited, values: "", dragging: false }).current;
  if (!own.dragging && own.values !== `${values}`) own.scale = suited;
  const { scale } = own;

  const put = (thumb: number, value: number, send = onMove) => {
    // One end pushes the other, and otherwise leaves its every digit.
    const next = values.map((old, i) =>
      i === thumb ? value : (i < thumb ? Math.min : Math.max)(old, value),
    );
    if (`${next}` === own.values) return;
    own.values = `${next}`;
    send(next);
  };
  const onPointerDown = (press: PointerEvent) => {
    if (disabled || press.button) return;
    const element = press.currentTarget as HTMLElement;
    const { left, width } = (element.firstElementChild as HTMLElement).getBoundingClientRect();
    const along = (event: PointerEvent) => (event.clientX - left) / width;
    const places = values.map((value) => fractionOf(scale, value));
    const thumb = places.length > 1 && (along(press) > (places[0] + places[1]) / 2 || !places[1]) ? 1 : 0;
    const onThumb = Math.abs(along(press) - places[thumb]) * width < 8;
    const grip = onThumb ? along(press) - places[thumb] : 0;
    let last: number[] | null = null;
    const follow = (event: PointerEvent) =>
      put(thumb, valueAt(scale, along(event) - grip), (next) => {
        last = next;
        (lazy ? setAhead : onMove)(next);
      });
    Object.assign(own, { dragging: true, values: `${values}` });
    focus(element.querySelectorAll("[role=slider]")[thumb]);
    // A finger may only be scrolling past.
    if (!onThumb && press.pointerType !== "touch") follow(press);
    drag(press, follow, (cancelled) => {
      if (!last && !onThumb && !cancelled) follow(press);
      own.dragging = false;
      if (lazy && last) onMove(last);
      setAhead(null);
      store.finish();
    });
  };
  const onKeyDown = (thumb: number, event: KeyboardEvent) => {
    const step = arrow(event);
    const end = { Home: scale.low, End: scale.high }[event.key];
    if (disabled || (!step && end === undefined)) return;
    event.preventDefault();
    own.values = `${values}`;
    const next = step ? nudged(scale, values[thumb], step[0] + step[1]) : (end as number);
    put(thumb, Math.min(Math.max(next, scale.low), scale.high));
  };

  const places = values.map((value) => fractionOf(scale, value));
  const ends = places.length > 1 ? places : [fractionOf(scale, 0), places[0]].sort();
  return (
    <div class="nbp-slider" data-disabled={disabled || undefined} onPointerDown={onPointerDown}>
      <div class={track ? "nbp-track nbp-checks" : "nbp-track"} style={{ "--nbp-paint": track }}>
        {!track && <div class="nbp-fill" style={{ left: percent(ends[0]), right: percent(1 - ends[1]) }} />}
        {places.map((place, thumb) => (
          <div
            key={names[thumb]}
            class="nbp-thumb"
            role="slider"
            tabIndex={0}
            aria-label={names[thumb]}
            aria-valuemin={scale.low}
            aria-valuemax={scale.high}
            aria-valuenow={values[thumb]}
            aria-disabled={disabled}
            style={{ left: percent(place) }}
            onKeyDown={(event) => onKeyDown(thumb, event)}
            onKeyUp={() => store.finish()}
          />
        ))}
      </div>
    </div>
  );
}

export function NumberEditor({ row }: { row: Row<number> }) {
  const store = useStore();
  const [name, value, disabled] = [nameOf(row), store.value(row), !!row.locked];
  const move = (next: number) => store.move([row, next]);
  return (
    <>
      <Slider
        names={[name]}
        values={[value]}
        {...{ disabled }}
        scale={row.scale}
        lazy={row.lazy}
        onMove={([next]) => move(next)}
      />
      <NumberField {...{ name, value, disabled }} scale={row.scale} onMove={move} />
    </>
  );
}

export function RangeEditor({ row }: { row: Row<number[]> }) {
  const store = useStore();
  const [low, high] = store.value(row);
  const names = ["from", "to"].map((end) => `${nameOf(row)} ${end}`);
  const move = (...next: number[]) => store.move([row, next]);
  const field = { scale: row.scale, digits: 3, takesRange: true };
  return (
    <>
      <Slider names={names} values={[low, high]} scale={row.scale} onMove={(next) => move(...next)} />
      <div class="nbp-pair">
        <NumberField
          {...field}
          name={names[0]}
          value={low}
          onMove={(a, b = Math.max(a, high)) => move(a, b)}
        />
        <NumberField
          {...field}
          name={names[1]}
          value={high}
          onMove={(a, b) => (b === undefined ? move(Math.min(a, low), a) : move(a, b))}
        />
      </div>
    </>
  );
}
