import { orbit, pan, zoom } from "../camera/moves";
import type { Actions } from "./actions";
import { guardKeys, isShortcut } from "./guard";

const NUDGE = 1 / 36;
const ZOOM = 1.25;
const ARROWS: Record<string, [dx: number, dy: number]> = {
  ArrowLeft: [-NUDGE, 0],
  ArrowRight: [NUDGE, 0],
  ArrowUp: [0, -NUDGE],
  ArrowDown: [0, NUDGE],
};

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
  };

  root.onkeydown = (event) => {
    const { key, shiftKey, target } = event;
    if (isShortcut(event)) return;
    if (key === "Escape") return (target as HTMLElement).blur();
    // The bar's controls have keys of their own.
    if (target !== canvas && target !== root) return;
    if (key in ARROWS) actions.move((camera) => (shiftKey ? pan : orbit)(camera, ...ARROWS[key]));
    else if (key in commands) commands[key]();
    else return;
    event.preventDefault();
  };
  guardKeys(root);
}
