import type { Camera } from "../drawlist";

/** What the bar, the pointer and the keyboard can ask of a view. */
export interface Actions {
  toggle(): void;
  step(steps: number): void;
  scrub(time: number): void;
  setSpeed(speed: number): void;
  move(move: (camera: Camera) => Camera): void;
  /** At a fraction of the picture's width and height from its top left. */
  click(x: number, y: number): void;
  fit(): void;
  reset(): void;
  download(): void;
  fullscreen(): void;
}
