import type { Viewport } from "./viewport";

const SETTLE_MS = 120;
const GAP_MS = 300;
// Counting waits for the GPU. All playing views together spend at most 1 / this of their time on it.
const COST_RATIO = 25;

let affordableAt = 0;
/** Playing views that are due a count, longest waiting first. */
const queue = new Set<Counter>();

/** Decides when to count the live particles: soon after a still picture, and sparingly while playing. */
export class Counter {
  #timer: number | undefined;
  #countedAt: number | null = null;
  #stale = false;

  constructor(
    private readonly viewport: Viewport,
    private readonly show: (alive: number | null) => void,
  ) {}

  onPicture(): void {
    this.#stale = true;
  }

  /** Call on each of the view's frames, whether or not it drew. */
  onFrame(playing: boolean): void {
    if (!playing) this.cancel();
    if (!this.#stale || this.#timer !== undefined) return;
    // A first count is not charged: most of its cost is compiling, and the bar would stay blank meanwhile.
    if (!playing || this.#countedAt === null) {
      this.#timer = setTimeout(() => this.#count(), playing ? GAP_MS : SETTLE_MS);
    } else if (performance.now() > this.#countedAt + GAP_MS && this.#takeTurn()) {
      const cost = this.#count();
      affordableAt = performance.now() + cost * COST_RATIO;
    }
  }

  /** Call when the view's frames stop, so that it keeps no other waiting. */
  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    queue.delete(this);
  }

  #takeTurn(): boolean {
    const [first] = queue.add(this);
    return first === this && performance.now() >= affordableAt;
  }

  /** Returns the milliseconds that it added. The picture before it had to be finished anyway. */
  #count(): number {
    this.cancel();
    this.#stale = false;
    this.viewport.rehearse();
    this.viewport.finish();
    const started = performance.now();
    this.show(this.viewport.count());
    this.#countedAt = performance.now();
    return this.#countedAt - started;
  }
}
