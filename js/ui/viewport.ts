import type { Canvas, DrawList } from "../drawlist";
import { finish, onContextLost, sharedGpu } from "../gl/context";
import { ShaderError } from "../gl/program";
import type { FrameParams } from "../player/frame_params";
import { Player } from "../player/player";
import { missingAt } from "../player/streams";
import { element } from "./dom";
import { DRAFT_MS, Drafting, type Moment } from "./drafting";
import { forgetLastFrame } from "./render_loop";

const NO_WEBGL =
  "This browser has no WebGL, so it cannot show the effect. Turn on hardware acceleration, " +
  "or draw pictures in Python with effect.render(t).";
const TOO_HEAVY =
  "The browser lost its WebGL context twice, so this effect may be too heavy for this GPU. " +
  "Lower the count or the size of its particles, and it will be drawn again.";
/** The time that caches get in one animation frame. */
const SLICE_MS = 50;
/** Timing a picture waits for the GPU, so of the pictures of one list only one in this many is timed. */
const TIMED_EVERY = 32;

/** A view's canvas: its size in device pixels, whether anyone can see it, and the player that fills it. */
export class Viewport {
  readonly canvas = element("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Particle effect. Space plays, arrows orbit, shift and arrows pan, plus and minus zoom.",
  });
  /** Why the latest draw list is not the one displayed. */
  problem: unknown = null;
  /** The share done of the caches that the next picture waits for, or null if it waits for none. */
  progress: number | null = null;
  /** Whether the next picture waits for the images of a stream. */
  isBuffering = false;
  isDraft = false;
  private readonly drafting = new Drafting();
  #rehearsed = false;
  #untimed = 0;
  private player: Player | null = null;
  #refused: DrawList | null = null;
  /** The latest list. Once drawing or counting it has lost the context, that is not tried again. */
  #list: DrawList | null = null;
  #tooHeavy = false;
  #countable = true;
  private frame: FrameParams | null = null;
  /** Null until it is observed or measured. */
  #inViewport: boolean | null = null;
  #cssWidth = 0;

  /** `invalidate` is called when the picture is out of date, or when `visible` may have changed. */
  constructor(invalidate: (stale: boolean) => void, signal: AbortSignal) {
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      const resized = this.#cssWidth !== contentRect.width;
      this.#cssWidth = contentRect.width;
      invalidate(resized);
    });
    const crossings = new IntersectionObserver((entries) => {
      this.#inViewport = entries[entries.length - 1].isIntersecting;
      invalidate(false);
    });
    resizes.observe(this.canvas);
    crossings.observe(this.canvas);

    const redraw = () => invalidate(true);
    const watchPixelRatio = () => {
      const onChange = () => {
        redraw();
        watchPixelRatio();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
        once: true,
        signal,
      });
    };
    const onVisibility = () => {
      forgetLastFrame();
      invalidate(false);
    };
    watchPixelRatio();
    document.addEventListener("visibilitychange", onVisibility, { signal });
    this.canvas.addEventListener("contextrestored", redraw);
    onContextLost.add(redraw);

    signal.addEventListener("abort", () => {
      resizes.disconnect();
      crossings.disconnect();
      onContextLost.delete(redraw);
      this.unload();
    });
  }

  unload(): void {
    this.player?.release();
    this.player = null;
  }

  get visible(): boolean {
    // The observers first report after a frame, and the first picture should be in it.
    // In an iframe only they can tell whether the iframe itself is in sight.
    if (this.#inViewport === null && window === parent) {
      const { top, bottom, width } = this.canvas.getBoundingClientRect();
      this.#inViewport = bottom > 0 && top < innerHeight;
      this.#cssWidth ||= width;
    }
    return this.#inViewport === true && this.#cssWidth > 0 && !document.hidden;
  }

  /** Whether a draft is on show, and the drag that caused it has come to rest. */
  get isDueExact(): boolean {
    return this.isDraft && this.drafting.resting;
  }

  get lacksFloats(): boolean {
    return this.player?.lacksFloats ?? false;
  }

  /** Draw `list`, or the last good one if it is at fault. False if nothing can be drawn. See `progress` too. */
  draw(list: DrawList, moment: Moment): boolean {
    if (list !== this.#list) {
      [this.#list, this.#countable, this.#tooHeavy] = [list, true, false];
      [this.#untimed, this.#rehearsed] = [0, false];
    }
    this.progress = null;
    if (this.#tooHeavy) return false;
    this.isBuffering = missingAt(list, moment.time).length > 0;
    if (this.isBuffering) {
      [this.progress, this.frame] = [0, null];
      return true;
    }
    const before = this.player;
    const drawn = this.#present(list, moment);
    // The first picture after a loss is waited for. If it loses the new context too, the effect is the cause.
    // A context that the browser takes back, as when many iframes want one, is lost between pictures.
    if (!before || !this.player || this.player === before || finish(this.player.gpu.gl)) return drawn;
    this.#tooHeavy = true;
    this.problem = new Error(TOO_HEAVY);
    return false;
  }

  /** Wait until the GPU has drawn the picture. */
  finish(): void {
    if (this.player) finish(this.player.gpu.gl);
  }

  /** Draw a draft unseen, if the picture on show was slow, so that a drag does not begin by compiling. */
  rehearse(): void {
    const { player, frame } = this;
    if (!player || !frame || this.#rehearsed) return;
    this.#rehearsed = true;
    const draft = this.drafting.draft(frame, player.sprites);
    try {
      if (draft) player.read(draft);
    } catch {
      // A drag meets the same fault, and reports it.
    }
  }

  /** The live sprites in the picture on show, or null if they cannot be counted. */
  count(): number | null {
    const { player, frame } = this;
    if (!frame || !player || !this.#countable || !finish(player.gpu.gl)) return null;
    try {
      const alive = player.liveCount(frame);
      // Counting draws too, and must not lose one context after another.
      this.#countable = finish(player.gpu.gl);
      return this.#countable ? alive : null;
    } catch (error) {
      // Counting takes one more attribute than drawing, and the driver may have none to spare.
      if (error instanceof ShaderError) return null;
      throw error;
    }
  }

  #present(list: DrawList, moment: Moment): boolean {
    try {
      const player = this.#livePlayer();
      if (list !== this.#refused) this.#load(player, list);
      const frame = { ...moment, ...this.#deviceSize(list.parts.canvas, player.gpu.maxSide) };
      if (player.loaded) this.#paint(player, frame, this.drafting.isDragging(list, moment));
      return player.loaded;
    } catch (error) {
      this.problem = error;
      return false;
    }
  }

  /** Draw `frame`, or a draft of it, unless its caches take too long. */
  #paint(player: Player, frame: FrameParams, dragging: boolean): void {
    const { drafting } = this;
    let draft = dragging ? drafting.draft(frame, player.sprites) : null;
    let done = player.prepare(draft ?? frame, dragging ? DRAFT_MS : SLICE_MS);
    if (done < 1 && dragging) {
      drafting.onLateCaches(Math.min(player.sprites, draft?.sample ?? Infinity), done);
      draft = drafting.draft(frame, player.sprites);
      done = player.prepare(draft ?? frame, SLICE_MS);
    }
    this.frame = null;
    if (done < 1) {
      this.progress = done;
      return;
    }
    const started = performance.now();
    player.present(draft ?? frame, this.canvas);
    this.isDraft = draft !== null;
    if (!draft) this.frame = frame;
    // The first two are timed, because the first may have been slow only to compile.
    if (!dragging && this.#untimed++ % TIMED_EVERY > 1) return;
    finish(player.gpu.gl);
    if (draft) drafting.onDraft(performance.now() - started);
    else drafting.onPicture(performance.now() - started, player.sprites);
  }

  #livePlayer(): Player {
    const gpu = sharedGpu();
    if (!gpu) throw new Error(NO_WEBGL);
    if (this.player?.gpu !== gpu) {
      this.player = new Player(gpu);
      this.#refused = null;
    }
    return this.player;
  }

  #load(player: Player, list: DrawList): void {
    this.problem = this.#refused = null;
    try {
      player.load(list);
    } catch (error) {
      // Nothing links in a lost context, and the shader is not to blame.
      if (!player.gpu.gl.isContextLost()) [this.problem, this.#refused] = [error, list];
    }
  }

  #deviceSize({ width, height }: Canvas, maxSide: number): { width: number; height: number } {
    const scale = Math.min((this.#cssWidth * devicePixelRatio) / width, maxSide / Math.max(width, height));
    return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
  }
}
