import type { DrawList, Pass } from "../drawlist";
import type { Gpu } from "../gl/context";
import { targetType } from "../gl/formats";
import { ResourceScope } from "../gl/pool";
import { blit, resize } from "../gl/surface";
import { bindTarget, readPixels, type Target, takeTarget } from "../gl/target";
import { Caches } from "./caches";
import { LoadedDraw, type PassContext } from "./draw";
import { type FrameParams, stilled, suppliedUniforms } from "./frame_params";
import { paintPass, plan } from "./sorting/plan";

const COUNT_SIDE = 256;

/** Executes one draw list at a time on one GPU. It knows nothing of what the list depicts. */
export class Player {
  #list: DrawList | null = null;
  #draws = new Map<string, LoadedDraw>();
  /** The draws of the passes that read caches. */
  #readers: LoadedDraw[] = [];
  readonly #caches: Caches;
  #targets: ResourceScope;
  readonly #probeTargets: ResourceScope;
  // Released only after the next picture, which usually takes up most of what they hold.
  #retired: { release(): void }[] = [];

  constructor(readonly gpu: Gpu) {
    this.#targets = new ResourceScope(gpu.pool);
    this.#caches = new Caches(gpu);
    this.#probeTargets = new ResourceScope(gpu.pool);
  }

  get loaded(): boolean {
    return this.#list !== null;
  }

  /** The most sprites in any draw. */
  get sprites(): number {
    return Math.max(0, ...[...this.#draws.values()].map((draw) => (draw.isSampled ? draw.rows : 0)));
  }

  /** Whether the list asks for floats, and this GPU has none. */
  get lacksFloats(): boolean {
    const { gl } = this.gpu;
    const bits = this.#list?.parts.passes.find((pass) => pass.target === "scene")?.bits ?? 8;
    return bits > 8 && targetType(gl, bits) === gl.UNSIGNED_BYTE;
  }

  /** Switch to `list`. If one of its shaders fails, throw and keep the list before. */
  load(list: DrawList): void {
    if (list === this.#list) return;
    const draws = new Map<string, LoadedDraw>();
    const notIn = (from: typeof draws, other: typeof draws) =>
      [...from].filter(([id, draw]) => other.get(id) !== draw).map(([, draw]) => draw);
    const shown = list.parts.passes.flatMap((pass) => pass.draws);
    try {
      // A set's iterator also visits what is added on the way: here, the caches that each draw reads.
      const ids = new Set(shown);
      for (const id of ids) {
        const draw = list.parts[`draw:${id}`];
        const old = this.#draws.get(id);
        const loaded = old?.draw === draw ? old : new LoadedDraw(this.gpu, id, draw, list);
        draws.set(id, loaded);
        for (const { cache } of loaded.caches) ids.add(cache);
      }
    } catch (error) {
      for (const draw of notIn(draws, this.#draws)) draw.release();
      throw error;
    }
    this.#retired.push(...notIn(this.#draws, draws));
    this.#draws = draws;
    this.#readers = [...new Set(shown)]
      .map((id) => draws.get(id) as LoadedDraw)
      .filter((draw) => draw.caches.length);
    this.#list = list;
  }

  /** Spend about `ms` on the caches that `frame` needs. Returns the share that is done, which is 1 only when all is. */
  prepare(frame: FrameParams, ms = Infinity): number {
    return this.#list
      ? this.#caches.prepare(this.#list, stilled(frame), this.#readers, this.#draws, performance.now() + ms)
      : 1;
  }

  present(frame: FrameParams, destination: HTMLCanvasElement): void {
    const { gl } = this.gpu;
    resize(gl.canvas, frame.width, frame.height);
    this.#paint(stilled(frame), false);
    blit(gl, destination);
  }

  /** RGBA bytes, top row first, with straight alpha. */
  read(frame: FrameParams): Uint8Array<ArrayBuffer> {
    this.#paint(stilled(frame), true);
    return readPixels(this.gpu.gl, frame.width, frame.height);
  }

  /** How many sprites are alive, or null if the scene has only other things. It waits for the GPU. */
  liveCount(moment: FrameParams): number | null {
    if (!this.#list) return null;
    const frame = stilled(moment);
    const { gl } = this.gpu;
    const { parts, blobs } = this.#list;
    const { draws } = parts.passes.find((pass) => pass.target === "scene") ?? parts.passes[0];
    if (draws.length && !draws.some((name) => parts[`draw:${name}`].live_count)) return null;
    this.prepare(frame);
    const shape = { width: COUNT_SIDE, height: COUNT_SIDE, type: gl.UNSIGNED_BYTE, depth: false };
    bindTarget(gl, takeTarget(gl, this.#probeTargets, "live_count", shape), [0, 0, 0, 0]);
    const supplied = suppliedUniforms(parts.canvas, frame.camera, frame, false);
    const context = { parts, frame, supplied, targets: new Map(), cached: this.#cached };
    const tally = { vertices: 0 };
    for (const draw of new Set(draws)) this.#draws.get(draw)?.count(context, blobs, tally);
    const pixels = readPixels(gl, COUNT_SIDE, COUNT_SIDE);
    let alive = 0;
    for (let red = 0; red < pixels.length; red += 4) alive += pixels[red];
    return alive;
  }

  release(): void {
    for (const holder of [
      this.#caches,
      ...this.#draws.values(),
      ...this.#retired,
      this.#targets,
      this.#probeTargets,
    ])
      holder.release();
  }

  #paint(frame: FrameParams, readback: boolean): void {
    if (!this.#list) return;
    const { parts, blobs } = this.#list;
    this.prepare(frame);
    const targets = new Map<string, Target>();
    this.#retired.push(this.#targets);
    this.#targets = new ResourceScope(this.gpu.pool);
    try {
      for (const pass of parts.passes) {
        const target = pass.target === "output" && !readback ? null : this.#targetOf(pass, frame);
        const surface = target ?? { width: frame.width, height: frame.height, framebuffer: null };
        const supplied = suppliedUniforms(parts.canvas, frame.camera, surface, readback);
        const context = { parts, frame, supplied, targets, cached: this.#cached };
        const planned = plan(this.gpu.gl, this.#probeTargets, pass, this.#draws, context, blobs);
        bindTarget(this.gpu.gl, surface, pass.clear);
        paintPass(pass, planned, this.#draws, context, blobs);
        if (target) targets.set(pass.target, target);
      }
    } finally {
      for (const holder of this.#retired.splice(0)) holder.release();
    }
  }

  #targetOf({ target, scale, bits, depth }: Pass, frame: FrameParams): Target {
    const { gl } = this.gpu;
    const side = (pixels: number) => Math.max(1, Math.floor(pixels * scale + 0.5));
    const [width, height] = [side(frame.width), side(frame.height)];
    const type = targetType(gl, bits, width * height);
    return takeTarget(gl, this.#targets, target, { width, height, type, depth });
  }

  readonly #cached: PassContext["cached"] = (...what) =>
    this.#caches.texture(this.#list as DrawList, ...what);
}
