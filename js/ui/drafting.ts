import type { DrawList } from "../drawlist";
import type { FrameParams } from "../player/frame_params";

/** A whole picture that takes longer than this is not drawn during a drag. */
const SLOW_MS = 40;
/** What a draft aims to spend on drawing, and on its caches. */
export const DRAFT_MS = 16;
/** A drag has come to rest after this long. */
const REST_MS = 200;
/** Below this many sprites, a draft gives up pixels as well. */
const MANY = 1 << 14;
/** The fewest sprites that are drawn for the sake of drawing, and of caches. */
const FEWEST_DRAWN = 1 << 12;
const FEWEST = 1 << 8;
const LOWEST_SCALE = 1 / 4;

export type Moment = Pick<FrameParams, "time" | "camera" | "look" | "overrides">;

/** Decides when a view shows a draft, and how rough, from what its pictures have cost. */
export class Drafting {
  /** How many times the cost of drawing is halved. */
  #halvings = 0;
  /** Beyond this, what is left of a draft's cost is the page's own, and a rougher one would be no quicker. */
  #mostHalvings = 0;
  /** The most rows of a cache that can be filled in time. */
  #rows = Infinity;
  #wasSlow = false;
  #steering: string | null = null;
  #movedAt = -Infinity;

  /** Whether the user is dragging a slider or the camera. Ask before each picture. */
  isDragging(list: DrawList, { camera, look, overrides }: Moment): boolean {
    const steering = JSON.stringify([camera, look, overrides]);
    const byUser = overrides.length > 0 || look !== undefined || camera !== list.parts.camera;
    if (byUser && this.#steering !== null && steering !== this.#steering) this.#movedAt = performance.now();
    this.#steering = steering;
    if (this.resting) this.#rows = Infinity;
    return !this.resting;
  }

  get resting(): boolean {
    return performance.now() - this.#movedAt >= REST_MS;
  }

  /** `frame` with fewer sprites and pixels, or null if it is quick as it is. The largest draw has `sprites`. */
  draft(frame: FrameParams, sprites: number): FrameParams | null {
    if (!this.#halvings && this.#rows >= sprites) return null;
    const drawn = 2 ** Math.ceil(Math.log2(sprites || 1)) / 2 ** this.#halvings;
    const scale = Math.max(LOWEST_SCALE, Math.sqrt(Math.min(1, drawn / Math.min(MANY, sprites || 1))));
    const [width, height] = [frame.width, frame.height].map((side) => Math.ceil(side * scale));
    return { ...frame, width, height, sample: Math.min(Math.max(drawn, FEWEST_DRAWN), this.#rows) };
  }

  onPicture(ms: number, sprites: number): void {
    // A first picture also compiles its shaders, so one slow picture of a few sprites proves nothing.
    const slow = ms > SLOW_MS && (this.#wasSlow || sprites > MANY);
    this.#wasSlow = ms > SLOW_MS;
    this.#halvings = slow ? Math.ceil(Math.log2(ms / DRAFT_MS)) : 0;
    this.#mostHalvings = this.#halvings + 1;
  }

  onDraft(ms: number): void {
    if (ms > 1.5 * DRAFT_MS) this.#halvings = Math.min(this.#halvings + 1, this.#mostHalvings);
    else if (ms < DRAFT_MS / 2) this.#halvings = Math.max(this.#halvings - 1, 0);
    // However long the draft took, the user has had no time to rest.
    this.#movedAt += ms;
  }

  /** Caches of so many `rows` got only the share `done` of the way in the time allowed. */
  onLateCaches(rows: number, done: number): void {
    this.#rows = Math.max(FEWEST, 2 ** Math.floor(Math.log2(rows * Math.min(Math.max(done, 1 / 16), 1 / 2))));
  }
}
