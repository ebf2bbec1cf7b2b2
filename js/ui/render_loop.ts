// One animation loop for the whole page, which leaves it time for the user after a slow frame.

/** Draws if it needs to, and says whether it did. While `resting`, it draws only what the user asked for. */
export type Painter = (now: number, resting: boolean) => boolean;

const SLOW_FRAME_MS = 100;
const LONGEST_REST_MS = 1000;

const waiting = new Set<Painter>();
let requested = false;
let drewAt: number | null = null;
let restUntil = 0;

export function schedule(painter: Painter): void {
  waiting.add(painter);
  if (!requested) requestAnimationFrame(tick);
  requested = true;
}

export function unschedule(painter: Painter): void {
  waiting.delete(painter);
}

/** The tab was hidden, so the gap since the last frame says nothing about that frame's cost. */
export function forgetLastFrame(): void {
  drewAt = null;
}

function tick(now: number): void {
  requested = false;
  // Measured from one tick to the next, because the GPU works on after the drawing calls return.
  const started = performance.now();
  const cost = started - (drewAt ?? started);
  if (cost > SLOW_FRAME_MS) restUntil = started + Math.min(cost / 2, LONGEST_REST_MS);

  const painters = [...waiting];
  waiting.clear();
  const drew = painters.filter((painter) => painter(now, started < restUntil));
  drewAt = drew.length && requested ? started : null;
}
