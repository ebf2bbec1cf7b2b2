import { arrow, drag, focus } from "../input";
import { limited, rounded } from "../numbers";
import { nameOf, type Row } from "../rows";
import { useStore } from "../store";
import { NumberField } from "./number";

// Dragging an axis this many pixels crosses the span of a slider.
const SCRUB_PIXELS = 300;

export function replaced(numbers: number[], index: number, value: number): number[] {
  return numbers.map((old, i) => (i === index ? value : old));
}

/** A field for each axis. Dragging its letter scrubs it. */
export function VectorEditor({ row }: { row: Row<number[]> }) {
  const store = useStore();
  const [vector, { scale }] = [store.value(row), row];
  const scrub = (axis: number, press: PointerEvent) => {
    const perPixel = (scale.high - scale.low) / SCRUB_PIXELS;
    const follow = (event: PointerEvent) => {
      const next = rounded(vector[axis] + (event.clientX - press.clientX) * perPixel, perPixel);
      store.move([row, replaced(vector, axis, limited(scale, next))]);
    };
    focus((press.currentTarget as HTMLElement).closest(".nbp-panel"));
    drag(press, follow, () => store.finish());
  };
  return (
    <>
      {[...(vector.length > 3 ? "rgba" : "xyz")].slice(0, vector.length).map((letter, axis) => (
        <div key={letter} class="nbp-axis" data-axis={axis}>
          <span title="Drag sideways" onPointerDown={(press) => scrub(axis, press)}>
            {letter}
          </span>
          <NumberField
            name={`${nameOf(row)} ${letter}`}
            value={vector[axis]}
            scale={scale}
            digits={3}
            onMove={(next) => store.move([row, replaced(vector, axis, next)])}
          />
        </div>
      ))}
    </>
  );
}

/** A vector with a dial, which turns it about the z axis. Shift snaps to 15 degrees. */
export function DirectionEditor({ row }: { row: Row<number[]> }) {
  const store = useStore();
  const [x, y, z] = store.value(row);
  const degrees = Math.round((Math.atan2(y, x) * 180) / Math.PI);
  const flat = Math.hypot(x, y);
  const turnTo = (angle: number) => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) =>
      rounded((flat || 1) * part((angle * Math.PI) / 180), (flat || 1) / 1000),
    );
    store.move([row, [cos, sin, flat ? z : 0]]);
  };
  const onPointerDown = (press: PointerEvent) => {
    const dial = press.currentTarget as HTMLElement;
    const { left, top, width, height } = dial.getBoundingClientRect();
    const follow = (event: PointerEvent) => {
      const snap = event.shiftKey ? 15 : 1;
      const angle = Math.atan2(top + height / 2 - event.clientY, event.clientX - left - width / 2);
      turnTo(snap * Math.round((angle * 180) / Math.PI / snap));
    };
    focus(dial);
    drag(press, follow, () => store.finish());
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = arrow(event);
    if (step) turnTo(degrees + (event.shiftKey ? 1.5 : 5) * (step[0] + step[1]));
  };
  const [tipX, tipY] = [x, -y].map((part) => (8 * part) / (Math.hypot(x, y, z) || 1));
  return (
    <>
      <div
        class="nbp-dial"
        role="slider"
        tabIndex={0}
        title="Drag to turn. Shift snaps."
        aria-label={`${nameOf(row)} angle`}
        aria-valuemin={-180}
        aria-valuemax={180}
        aria-valuenow={degrees}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
        onKeyUp={() => store.finish()}
      >
        <svg viewBox="-12 -12 24 24" aria-hidden="true">
          <line x2={tipX} y2={tipY} />
          <circle cx={tipX} cy={tipY} r="2.4" />
        </svg>
      </div>
      <VectorEditor row={row} />
    </>
  );
}
