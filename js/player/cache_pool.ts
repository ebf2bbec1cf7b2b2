// Keeps the textures that hold caches' ticks, in bounded memory, as headless/cache_pool.py does.
import type { Cache } from "../drawlist";
import type { GL, Gpu } from "../gl/context";
import { createTarget, deleteTarget, type Target } from "../gl/target";

/** For ticks that no view is using. */
const SPARE_BYTES = 256 << 20;
const SPARE_TICKS = 256;
/** A tick is recycled once its cache has gone on without it in more frames than this. */
const RECENT = 2;
/** That one seek stops at. */
const MOST_CHECKPOINTS = 16;

type Shape = Pick<Cache, "width" | "height" | "checkpoints">;

/** The ticks that are kept of one cache, for as long as its inputs stay the same. */
export interface History extends Shape {
  ticks: Map<number, Tick>;
  users: Set<User>;
  /** The last frame in which it gained a tick, and the number of such frames. */
  frame: object | null;
  advances: number;
  /** Whether its last pass took less than a time slice. */
  quick: boolean;
}

/** A cache's contents at one tick. */
export interface Tick {
  history: History;
  number: number;
  target: Target;
  /** Of other caches. The next tick will go on from these too. */
  inputs: Tick[];
  finished: boolean;
  /** Its history's, when it was last used. */
  advances: number;
}

/** A player. What it has pinned is never dropped, and what only it has used goes with it. */
export interface User {
  pinned: Tick[];
  /** The histories of its current list. */
  histories: Map<string, History>;
}

const bytes = ({ width, height }: Shape) => 16 * width * height;
const fits = (target: Target, shape: Shape) => target.width === shape.width && target.height === shape.height;

/** The latest finished tick, up to `number`, of any of the histories. */
export function latest(histories: History[], number: number): Tick | undefined {
  let best: Tick | undefined;
  for (const { ticks } of histories) {
    for (const tick of ticks.values()) {
      if (tick.finished && tick.number <= number && tick.number > (best?.number ?? -Infinity)) best = tick;
    }
  }
  return best;
}

/** The ticks to make on the way from `start` to `end`: as many checkpoints as can be kept, then `end`. */
export function route(history: History, start: number, end: number): number[] {
  const most = Math.min(MOST_CHECKPOINTS, Math.floor(SPARE_BYTES / bytes(history)) - 1);
  const stops = [];
  let stride = history.checkpoints;
  if (stride && most > 0) {
    while (Math.floor((end - start) / stride) > most) stride *= 2;
    for (let stop = (Math.floor(start / stride) + 1) * stride; stop < end; stop += stride) stops.push(stop);
  }
  return [...stops, end];
}

const pools = new WeakMap<Gpu, CachePool>();

/** Every player on a GPU shares one pool, which goes with the context. */
export function poolOf(gpu: Gpu): CachePool {
  const pool = pools.get(gpu) ?? new CachePool(gpu.gl);
  pools.set(gpu, pool);
  return pool;
}

/** Histories by key. The least recently used ticks go first, and their textures are used again. */
export class CachePool {
  readonly #histories = new Map<string, History>();
  readonly #users = new Set<User>();
  /** The least recently used first. */
  readonly #ticks = new Set<Tick>();
  #free: Target[] = [];

  constructor(private readonly gl: GL) {}

  history(user: User, key: string, { width, height, checkpoints }: Shape): History {
    const fresh = { ticks: new Map(), users: new Set<User>(), frame: null, advances: 0, quick: false };
    const history = this.#histories.get(key) ?? { width, height, checkpoints, ...fresh };
    this.#histories.set(key, history);
    this.#users.add(user);
    history.users.add(user);
    return history;
  }

  touch(tick: Tick): void {
    if (!this.#ticks.delete(tick)) return;
    this.#ticks.add(tick);
    tick.advances = tick.history.advances;
    for (const input of tick.inputs) this.touch(input);
  }

  /** A texture to draw into during `frame`. Hand it to `store` or `giveBack`. */
  take(history: History, frame: object | null): Target {
    if (history.frame !== frame) [history.frame, history.advances] = [frame, history.advances + 1];
    this.#trim();
    const { width, height } = history;
    const at = this.#free.findIndex((target) => fits(target, history));
    if (at >= 0) return this.#free.splice(at, 1)[0];
    return createTarget(this.gl, { width, height, type: this.gl.FLOAT, depth: false });
  }

  giveBack(target: Target): void {
    this.#free.push(target);
  }

  /** It replaces an unfinished tick of its number. Another player may still be reading that one. */
  store(tick: Tick): void {
    const { ticks } = tick.history;
    if (!ticks.get(tick.number)?.finished) ticks.set(tick.number, tick);
    this.#ticks.add(tick);
    this.touch(tick);
  }

  /** Delete what is over the limits, and what no player can want. */
  tidy(): void {
    this.#trim();
    const current = new Set([...this.#users].flatMap((user) => [...user.histories.values()]));
    for (const [key, history] of this.#histories) {
      if (!history.users.size || !(history.ticks.size || current.has(history))) this.#histories.delete(key);
    }
    // Two textures for each cache in use are enough to play it without allocating.
    const shapes = [...current, ...current];
    this.#free = this.#free.filter((target) => {
      const at = shapes.findIndex((shape) => fits(target, shape));
      if (at < 0) deleteTarget(this.gl, target);
      else shapes.splice(at, 1);
      return at >= 0;
    });
  }

  leave(user: User): void {
    if (!this.#users.delete(user)) return;
    for (const history of this.#histories.values()) history.users.delete(user);
    this.tidy();
  }

  #trim(): void {
    const pinned = new Set([...this.#users].flatMap((user) => user.pinned));
    let [taken, count] = [0, 0];
    for (const tick of [...this.#ticks].reverse()) {
      if (pinned.has(tick)) continue;
      const { history, number } = tick;
      const listed = history.ticks.get(number) === tick;
      const isCheckpoint = tick.finished && number % history.checkpoints === 0;
      if (listed && history.users.size && (isCheckpoint || history.advances - tick.advances <= RECENT)) {
        taken += bytes(history);
        if (taken <= SPARE_BYTES && ++count <= SPARE_TICKS) continue;
      }
      if (listed) history.ticks.delete(number);
      this.#ticks.delete(tick);
      this.#free.push(tick.target);
    }
  }
}
