import { orbit, pan, zoom } from "../camera/moves";
import { clamp } from "../camera/vector";
import type { Actions } from "./actions";

type Point = { x: number; y: number };

// A press that strays no further than this many CSS pixels is a click.
const CLICK_SLOP = 4;
const WHEEL_PIXELS_PER_DOUBLING = 400;
const PIXELS_PER_WHEEL_LINE = 33;

export function attachGestures(canvas: HTMLCanvasElement, actions: Actions): void {
  const pointers = new Map<number, Point>();
  let dragging = false;
  const focus = () => canvas.focus({ preventScroll: true });

  canvas.onpointerdown = (event) => {
    if (event.button > 1) return;
    // Otherwise the notebook would take a shift-drag as selecting cells.
    event.preventDefault();
    // A finger may only be scrolling past, so it gives the focus when it lifts.
    if (event.pointerType !== "touch") focus();
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    dragging = pointers.size > 1;
  };

  canvas.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || (!dragging && separation(from, to) <= CLICK_SLOP)) return;
    dragging = true;
    pointers.set(event.pointerId, to);
    const [dx, dy] = [(to.x - from.x) / canvas.clientHeight, (to.y - from.y) / canvas.clientHeight];
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      const spread = Math.max(1, separation(to, other)) / Math.max(1, separation(from, other));
      actions.move((camera) => zoom(pan(camera, dx / 2, dy / 2), spread));
    } else {
      const middleButton = event.buttons & 4;
      actions.move((camera) => (event.shiftKey || middleButton ? pan : orbit)(camera, dx, dy));
    }
  };

  canvas.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    focus();
    if (dragging) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    actions.click((event.clientX - left) / width, (event.clientY - top) / height);
  };

  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);

  const onWheel = (event: WheelEvent) => {
    if (!canvas.matches(":focus")) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    actions.move((camera) => zoom(camera, 2 ** clamp(-pixels / WHEEL_PIXELS_PER_DOUBLING, -1, 1)));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

function separation(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
