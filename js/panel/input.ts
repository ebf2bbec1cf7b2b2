// Pointers and keys, as the editors use them.

/** Follow a press until it ends. A finger that turns out to be scrolling ends with `cancelled`. */
export function drag(
  press: PointerEvent,
  move: (event: PointerEvent) => void,
  end: (cancelled: boolean) => void,
): void {
  if (press.button) return;
  const target = press.currentTarget as HTMLElement;
  const over = new AbortController();
  const stop = (event: Event) => {
    over.abort();
    end(event.type === "pointercancel");
  };
  // Otherwise the browser would select text, and the notebook would take a shift-drag as selecting cells.
  press.preventDefault();
  target.setPointerCapture(press.pointerId);
  target.addEventListener("pointermove", move, over);
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"])
    target.addEventListener(type, stop, over);
}

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The steps rightwards and upwards that an arrow key asks for: ten with Shift. It takes the key. */
export function arrow(event: KeyboardEvent): [x: number, y: number] | null {
  if (!(event.key in ARROWS) || event.ctrlKey || event.metaKey || event.altKey) return null;
  event.preventDefault();
  const [x, y] = ARROWS[event.key];
  return event.shiftKey ? [10 * x, 10 * y] : [x, y];
}

export function focus(element: Element | null | undefined): void {
  (element as HTMLElement | null)?.focus({ preventScroll: true });
}

export const percent = (fraction: number): string => `${(100 * fraction).toFixed(3)}%`;
