import { orbit, pan, zoom } from "../camera/moves";
import type { Actions } from "./actions";

const NUDGE = 1 / 36;
const ZOOM = 1.25;
const ARROWS: Record<string, [dx: number, dy: number]> = {
  ArrowLeft: [-NUDGE, 0],
  ArrowRight: [NUDGE, 0],
  ArrowUp: [0, -NUDGE],
  ArrowDown: [0, NUDGE],
};
const CONTROL_KEYS = [...Object.keys(ARROWS), " ", "Enter", "Home", "End", "PageUp", "PageDown"];

/** Keys that the view uses stop here. The rest, such as shift-enter, reach the notebook. */
export function attachKeys(root: HTMLElement, canvas: HTMLCanvasElement, actions: Actions): void {
  const commands: Record<string, () => void> = {
    " ": actions.toggle,
    ",": () => actions.step(-1),
    ".": () => actions.step(1),
    "+": () => actions.move((camera) => zoom(camera, ZOOM)),
    "=": () => actions.move((camera) => zoom(camera, ZOOM)),
    "-": () => actions.move((camera) => zoom(camera, 1 / ZOOM)),
    Home: () => actions.scrub(0),
    f: actions.fit,
    r: actions.reset,
    Escape: () => canvas.blur(),
  };

  root.onkeydown = (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target !== canvas) {
      if (!shiftKey && CONTROL_KEYS.includes(key)) event.stopPropagation();
      return;
    }
    if (key in ARROWS) actions.move((camera) => (shiftKey ? pan : orbit)(camera, ...ARROWS[key]));
    else if (key in commands) commands[key]();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
}
