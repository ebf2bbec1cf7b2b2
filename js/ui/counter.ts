const SETTLE_MS = 120;
const SHORTEST_GAP_MS = 300;
// Counting waits for the GPU. All playing views together spend at most one part in this many on it.
const COST_RATIO = 25;

let affordableAt = 0;

/** Decides when to count the live particles: soon after a still picture, and sparingly while playing. */
export class Counter {
  private timer: number | undefined;
  private countedAt: number | null = null;

  constructor(private readonly count: () => void) {}

  afterPicture(playing: boolean): void {
    if (playing && this.timer !== undefined) return;
    const now = performance.now();
    this.countedAt ??= now;
    // The view that has waited longest has the shortest wait, so that many views take turns.
    const turn = (SHORTEST_GAP_MS * SHORTEST_GAP_MS) / (SHORTEST_GAP_MS + now - this.countedAt);
    this.cancel();
    this.timer = setTimeout(
      () => this.run(playing),
      playing ? Math.max(0, affordableAt - now) + turn : SETTLE_MS,
    );
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private run(playing: boolean): void {
    this.timer = undefined;
    const started = performance.now();
    if (playing && started < affordableAt) return;
    this.count();
    this.countedAt = performance.now();
    if (playing) affordableAt = this.countedAt + (this.countedAt - started) * COST_RATIO;
  }
}
