// Fills caches by the rules of `Cache` in drawlist.py, a slice of time at a go.
import type { DrawList, Sampler } from "../drawlist";
import { finish, type Gpu } from "../gl/context";
import { ResourceScope } from "../gl/pool";
import { bindTarget, readPixels, type Target, takeTarget } from "../gl/target";
import { type CachePool, type History, latest, poolOf, route, type Tick } from "./cache_pool";
import type { LoadedDraw, PassContext } from "./draw";
import { type FrameParams, suppliedUniforms } from "./frame_params";
import type { Run } from "./schedule";

/** The width of the target of a cache's progress program. */
const GAUGE = 256;
/** A row may take 20 microseconds in software, so batches start small and grow while they are quick. */
const FIRST_BATCH = 1 << 10;
const LARGEST_BATCH = 1 << 15;
const BATCH_MS = 20;
/** A guess at the share of a tick's work that its first pass does. */
const FIRST_STRIDE = 0.25;
/** A pass over so few ticks is made in one call, if the one before was quick. */
const SHORT_GAP = 2;

/** One of the list's caches, and where its ticks are kept. */
interface Store {
  name: string;
  list: DrawList;
  frame: FrameParams;
  draw: LoadedDraw;
  /** Where new ticks go. For a draft it is followed by the whole cache's, whose ticks serve as well. */
  histories: History[];
  /** The stores that its own draw reads, by name. */
  inputs: Map<string, Store>;
}

/** Work that yields the share of it that is done, wherever it may pause. */
type Work<T> = Generator<number, T, void>;
type Want = { store: Store; number: number };

const tickOf = ({ parts }: DrawList, { cache, delay = 0 }: Sampler, time: number) =>
  Math.floor((time - delay) / parts[`cache:${cache}`].interval);

/** One player's caches. */
export class Caches {
  readonly pinned: Tick[] = [];
  readonly histories = new Map<string, History>();
  private readonly pool: CachePool;
  readonly #scope: ResourceScope;
  readonly #stores = new Map<string, Store & { key: string }>();
  /** What `stores` were worked out from. */
  #basis: unknown[] = [];
  private job: { wants: Want[]; work: Work<Tick[]>; done: number } | null = null;
  #ready: { wants: Want[]; ticks: Tick[] } = { wants: [], ticks: [] };
  #wants: Want[] = [];
  #drafts: History[] = [];

  constructor(private readonly gpu: Gpu) {
    this.pool = poolOf(gpu);
    this.#scope = new ResourceScope(gpu.pool);
  }

  /**
   * Work on the ticks that `readers` need for `frame` until `deadline`, and go on with them at the next call if it
   * needs the same. Returns the share that is done, which is 1 only when all is.
   */
  prepare(
    list: DrawList,
    frame: FrameParams,
    readers: LoadedDraw[],
    draws: Map<string, LoadedDraw>,
    deadline: number,
  ): number {
    if (!readers.length && !this.histories.size) return 1;
    const origins = readers.flatMap((draw) => draw.calls(list.parts, frame).map(([run]) => run.origin));
    const basis = [list, JSON.stringify([frame.camera, frame.sample, frame.overrides, origins])];
    const changed = basis.some((item, i) => item !== this.#basis[i]);
    if (changed) {
      this.#basis = basis;
      this.#stores.clear();
      this.histories.clear();
    }
    this.#wants = readers.flatMap((draw) => {
      const sample = draw.isSampled ? frame.sample : undefined;
      const storeOf = (name: string, origin: number) =>
        this.#storeOf(list, { ...frame, sample, origin }, draws, name);
      return this.#wantsOf(list, draw, frame, storeOf);
    });
    if (this.job && !same(this.job.wants, this.#wants)) this.#cancel();
    if (changed) this.#dropOldDrafts();
    if (!this.job && same(this.#ready.wants, this.#wants)) {
      if (changed) this.pool.tidy();
      return 1;
    }
    if (!this.job) {
      this.pinned.length = 0;
      this.#ready = { wants: [], ticks: [] };
      this.job = { wants: this.#wants, work: this.reachAll(this.#wants), done: 0 };
    }
    return this.#work(this.job, deadline);
  }

  /** The contents that a draw of the prepared frame reads. */
  texture(
    list: DrawList,
    sampler: Sampler,
    { time, origin }: Run,
    sample?: number,
  ): WebGLTexture | undefined {
    const store = this.#stores.get(`${sampler.cache} ${sample} ${origin}`);
    return find(this.#wants, this.#ready.ticks, store, tickOf(list, sampler, time));
  }

  release(): void {
    this.#cancel();
    this.pool.leave(this);
    this.#scope.release();
  }

  #work(job: NonNullable<Caches["job"]>, deadline: number): number {
    try {
      for (;;) {
        const { done, value } = job.work.next();
        if (done) {
          this.#ready = { wants: job.wants, ticks: value };
          this.job = null;
          return 1;
        }
        job.done = Math.min(Math.max(job.done, value), 0.99);
        if (performance.now() >= deadline) return job.done;
      }
    } catch (error) {
      this.job = null;
      throw error;
    } finally {
      this.pool.tidy();
    }
  }

  #cancel(): void {
    this.job?.work.return([]);
    this.job = null;
  }

  /** A drag leaves a trail of drafts that nothing comes back to. */
  #dropOldDrafts(): void {
    const current = [...this.#stores.values()]
      .filter(({ frame }) => frame.sample)
      .map((it) => it.histories[0]);
    for (const history of this.#drafts) if (!current.includes(history)) history.users.delete(this);
    this.#drafts = current;
  }

  #storeOf(list: DrawList, frame: FrameParams, draws: Map<string, LoadedDraw>, name: string) {
    const id = `${name} ${frame.sample} ${frame.origin}`;
    const known = this.#stores.get(id);
    if (known) return known;
    const cache = list.parts[`cache:${name}`];
    const draw = draws.get(name) as LoadedDraw;
    const inputs = new Map<string, Store & { key: string }>();
    for (const input of draw.caches) inputs.set(input.cache, this.#storeOf(list, frame, draws, input.cache));
    const used = draw.usedInputs(this.#contextOf(list, frame, name), (input) => inputs.get(input)?.key);
    // A value is the same to the GPU whether it comes from the list or, rounded otherwise, from a slider.
    const key = JSON.stringify([cache, used], (_, it) => (typeof it === "number" ? Math.fround(it) : it));
    const histories = [this.pool.history(this, key, cache)];
    if (frame.sample) {
      histories.unshift(this.pool.history(this, `${frame.sample} ${key}`, { ...cache, checkpoints: 0 }));
    }
    for (const [i, history] of histories.entries()) this.histories.set(`${id} ${i}`, history);
    const store = { name, list, frame, draw, histories, inputs, key };
    this.#stores.set(id, store);
    return store;
  }

  #contextOf({ parts }: DrawList, frame: FrameParams, name: string): PassContext {
    const supplied = suppliedUniforms(parts.canvas, frame.camera, parts[`cache:${name}`], true);
    return { parts, frame, supplied, targets: new Map(), cached: () => undefined };
  }

  /** The ticks that a draw reads, in ascending order so that each can go on from the one before. */
  #wantsOf(
    list: DrawList,
    draw: LoadedDraw,
    frame: FrameParams,
    storeOf: (name: string, origin: number) => Store,
  ): Want[] {
    const runs = [...new Set(draw.calls(list.parts, frame).map(([run]) => run))].reverse();
    return draw.caches.flatMap((sampler) =>
      runs.map(({ time, origin }) => ({
        store: storeOf(sampler.cache, origin),
        number: tickOf(list, sampler, time),
      })),
    );
  }

  /** Make and pin each tick. */
  private *reachAll(wants: Want[], from = 0, span = 1): Work<Tick[]> {
    const ticks = [];
    const part = span / wants.length;
    for (const [i, { store, number }] of wants.entries()) {
      let tick = latest(store.histories, number);
      if (tick?.number !== number) {
        const stops = route(store.histories[0], tick?.number ?? Math.min(0, number), number);
        for (const [leg, stop] of stops.entries()) {
          tick = yield* this.make(
            store,
            stop,
            tick,
            from + part * (i + leg / stops.length),
            part / stops.length,
          );
        }
      }
      ticks.push(tick as Tick);
      this.pinned.push(tick as Tick);
      this.pool.touch(tick as Tick);
    }
    return ticks;
  }

  /** Go on from `base` to tick `number`. What whole passes have done survives an interruption. */
  private *make(
    store: Store,
    number: number,
    base: Tick | undefined,
    from: number,
    span: number,
  ): Work<Tick> {
    const { pool, pinned } = this;
    const { list, name, draw } = store;
    const [history] = store.histories;
    const time = number * list.parts[`cache:${name}`].interval;
    const [pins, job] = [pinned.length, this.job];
    let tick = history.ticks.get(number) ?? base;
    if (tick) pinned.push(tick);
    const wants = this.#wantsOf(
      list,
      draw,
      { ...store.frame, time },
      (input) => store.inputs.get(input) as Store,
    );
    const waited = wants.length ? span / 2 : 0;
    const inputs = yield* this.reachAll(wants, from, waited);
    const context: PassContext = {
      ...this.#contextOf(list, { ...store.frame, time }, name),
      cached: (it) => find(wants, inputs, store.inputs.get(it.cache as string), tickOf(list, it, time)),
    };
    let [share, stride] = [0, FIRST_STRIDE];
    while (tick?.number !== number || !tick.finished) {
      const short = tick?.finished && number - tick.number <= SHORT_GAP && history.quick;
      const held = [pool.take(history, job)];
      try {
        if (!tick) held.push(this.#cleared(pool.take(history, job)));
        const [target, previous = tick?.target as Target] = held;
        const started = performance.now();
        for (const rows of this.pass(store, context, previous, target, Boolean(short))) {
          yield from + waited + (span - waited) * Math.min(1, share + stride * rows);
        }
        const left = this.#gauge(store, context, target);
        history.quick = performance.now() - started < BATCH_MS;
        [share, stride] = [left ?? 1, (left ?? 1) - share];
        tick = { history, number, target, inputs, finished: left === null, advances: 0 };
        pool.store(tick);
        held.shift();
      } finally {
        for (const target of held) pool.giveBack(target);
      }
      pinned.splice(pins, Infinity, tick, ...inputs);
      if (!short || !tick.finished) yield from + waited + (span - waited) * share;
    }
    pinned.length = pins;
    return tick;
  }

  /** One pass, in batches. Between them it yields the share of the rows that is done. */
  private *pass(
    store: Store,
    context: PassContext,
    previous: Target,
    target: Target,
    short: boolean,
  ): Work<void> {
    const { gl } = this.gpu;
    const { draw, list, frame } = store;
    const ranges = draw.calls(list.parts, context.frame).map(([, range]) => range);
    const total = ranges.reduce((sum, [, count]) => sum + count, 0);
    const spread = draw.spread(frame.sample);
    let [batch, done] = [short ? Infinity : FIRST_BATCH, 0];
    this.#cleared(target);
    for (const [first, count] of ranges) {
      for (let at = 0; at < count; ) {
        const rows = Math.min(Math.ceil(batch * spread), count - at);
        const started = performance.now();
        bindTarget(gl, target, null);
        draw.fill(context, list.blobs, previous.texture, [first + at, rows]);
        at += rows;
        done += rows;
        if (short || done === total) continue;
        finish(gl);
        batch = Math.min(LARGEST_BATCH, batch * Math.min(4, BATCH_MS / (performance.now() - started)));
        batch = Math.max(batch, FIRST_BATCH / 4);
        yield done / total;
      }
    }
  }

  /** The share that is done, or null if no work is left. */
  #gauge({ draw, list }: Store, context: PassContext, contents: Target): number | null {
    const { gl } = this.gpu;
    const shape = { width: GAUGE, height: 1, type: gl.UNSIGNED_BYTE, depth: false };
    this.#cleared(takeTarget(gl, this.#scope, "gauge", shape));
    draw.gauge(context, list.blobs, contents.texture);
    const lit = new Uint32Array(readPixels(gl, GAUGE, 1).buffer).findIndex(Boolean);
    return lit < 0 ? null : lit / GAUGE;
  }

  #cleared(target: Target): Target {
    bindTarget(this.gpu.gl, target, [0, 0, 0, 0]);
    return target;
  }
}

function same(these: Want[], those: Want[]): boolean {
  const alike = (a: Want, b: Want) => a.number === b.number && a.store.histories[0] === b.store.histories[0];
  return these.length === those.length && these.every((want, i) => alike(want, those[i]));
}

function find(wants: Want[], ticks: Tick[], store: Store | undefined, number: number) {
  return ticks[wants.findIndex((want) => want.store === store && want.number === number)]?.target.texture;
}
