import { cameraAt, isMoving, type Look, lookBetween } from "../camera/motion";
import type { Camera, DrawList } from "../drawlist";
import { ShaderError, type ShaderProblem } from "../gl/program";
import { fingerprint, type Override } from "../player/frame_params";
import type { Actions } from "./actions";
import { Bar } from "./bar";
import { Clock } from "./clock";
import { Counter } from "./counter";
import { element, messageOf, setText } from "./dom";
import { downloadPicture } from "./download";
import { attachGestures } from "./gestures";
import { attachKeys } from "./keys";
import { Note, type Ring } from "./note";
import { schedule, unschedule } from "./render_loop";
import { Status } from "./status";
import { Viewport } from "./viewport";

const NO_FLOATS = "This GPU blends in 8 bits, so faint or dense particles may differ from effect.render().";

export interface Playback {
  time: number;
  playing: boolean;
  speed: number;
}

/** What is on show. Whoever owns it calls `Viewer.refresh` when it changes. */
export interface Source {
  readonly list: DrawList;
  readonly camera: Camera;
  readonly overrides: Override[];
  steer(camera: Camera): void;
  fit(): void;
  reset(): void;
  /** Get the images of streams for `time` and after. Returns why those for `time` cannot come, or "". */
  fetch?(time: number, speed: number): string;
  /** Drop what `fetch` has got. */
  unload?(): void;
  /** Told where the camera is now, whenever that may have changed. */
  show(camera: Camera): void;
}

/** What the user did, and what went wrong, for a kernel to hear. */
export interface Reports {
  playback?(change: Partial<Playback>): void;
  click?(click: { x: number; y: number; time: number }): void;
  shaders?(problem: ShaderProblem | null): void;
}

/** A picture with its clock, bar and gestures. It lasts until `signal` aborts. */
export class Viewer {
  readonly element: HTMLElement;
  private readonly clock = new Clock();
  private readonly viewport: Viewport;
  readonly #bar: Bar;
  private readonly counter: Counter;
  readonly #note = new Note();
  readonly #status = new Status();
  readonly #alert = element("div", { class: "nbp-alert", role: "alert" });
  readonly #footnote = element("div", { class: "nbp-footnote" });
  #failure = "";
  /** Why the picture at the playhead cannot be fetched. */
  #unreadable = "";
  #stale = true;
  /** A moving camera is never steered, which would erase its keys. The user looks around from it instead. */
  #look: Look | undefined;
  /** Whether the source has been asked to fit its camera since the last reset. */
  #fitted = false;
  /** The fingerprint of a paused picture. */
  #shown: string | null = null;

  constructor(
    private readonly source: Source,
    private readonly reports: Reports,
    private readonly signal: AbortSignal,
  ) {
    const actions = this.#actions();
    this.viewport = new Viewport((stale) => this.#onViewportChange(stale), signal);
    this.#bar = new Bar(actions);
    this.counter = new Counter(this.viewport, (alive) => this.#bar.showCount(alive));
    const { overlay, over, below } = this.#note;
    const stage = element(
      "div",
      { class: "nbp-stage" },
      this.viewport.canvas,
      overlay,
      over,
      this.#status.element,
      this.#alert,
    );
    this.element = element("div", { class: "nbp-viewer" }, stage, this.#bar.element, below, this.#footnote);
    attachGestures(this.viewport.canvas, actions);
    attachKeys(this.element, this.viewport.canvas, actions);
    signal.addEventListener("abort", () => {
      unschedule(this.#onFrame);
      this.counter.cancel();
    });
    this.refresh();
  }

  /** Give a new viewer of the same widget this one's time, and hold no GL objects until next seen. */
  handOverTo(next: Viewer): void {
    if (this.clock.playing) next.setPlayback({ time: this.clock.time });
    this.viewport.unload();
    this.source.unload?.();
    this.#wake(true);
  }

  get time(): number {
    return this.clock.time;
  }

  get #camera(): Camera {
    return cameraAt(this.source.camera, this.clock.time, this.#look);
  }

  refresh(): void {
    const { canvas } = this.source.list.parts;
    this.element.style.setProperty("--nbp-width", `${canvas.width}px`);
    this.element.style.setProperty("--nbp-aspect", `${canvas.width} / ${canvas.height}`);
    this.clock.setTimeline(canvas);
    if (!isMoving(this.source.camera)) this.#look = undefined;
    this.source.show(this.#camera);
    this.showFailure("");
    // The kernel's echo of a slider or camera move asks for the picture that is already there.
    this.#wake(this.#shown === null || this.#shown !== fingerprint(this.source.list.parts, this.#moment()));
  }

  setPlayback(change: Partial<Playback>): void {
    const { clock } = this;
    const { time = clock.time, playing = clock.playing, speed = clock.speed } = change;
    const moved = time !== clock.time;
    if (moved) clock.seek(time);
    if (playing !== clock.playing) clock.suspend();
    Object.assign(clock, { playing, speed });
    this.#bar.showClock(clock);
    this.#wake(moved);
  }

  showNote(text: string, ring: Ring | null): void {
    this.#note.show(text, ring, this.source.list.parts.canvas);
  }

  /** Why something that the user asked for did not happen. It shows until the next change. */
  showFailure(text: string): void {
    this.#failure = text;
    const { problem } = this.viewport;
    setText(this.#alert, problem ? messageOf(problem) : this.#unreadable || text);
  }

  #wake(stale: boolean): void {
    this.#stale ||= stale;
    if (!this.signal.aborted) schedule(this.#onFrame);
  }

  #onViewportChange(stale: boolean): void {
    if (!this.viewport.visible) {
      this.clock.suspend();
      this.counter.cancel();
    }
    this.#wake(stale);
  }

  readonly #onFrame = (now: number, resting: boolean): boolean => {
    const { clock, counter, viewport } = this;
    if (!viewport.visible) return false;
    // The clock is held while a picture waits for its caches.
    if (viewport.progress !== null) clock.suspend();
    if (clock.playing && (this.#stale || !resting)) this.#stale = clock.advance(now) || this.#stale;
    const draws = this.#stale || viewport.isDueExact;
    if (draws && !this.#draw()) {
      // It would fail again, until something changes.
      counter.cancel();
      return false;
    }
    const unfinished = viewport.isDraft || viewport.progress !== null;
    if (unfinished) counter.cancel();
    else counter.onFrame(clock.playing);
    if (clock.playing || unfinished) schedule(this.#onFrame);
    return draws && viewport.progress === null;
  };

  #draw(): boolean {
    const { viewport } = this;
    this.#unreadable = this.source.fetch?.(this.clock.time, this.clock.speed) ?? "";
    const able = viewport.draw(this.source.list, this.#moment());
    const drawn = able && viewport.progress === null;
    this.#stale = !drawn;
    this.#shown = drawn && !this.clock.playing ? fingerprint(this.source.list.parts, this.#moment()) : null;
    if (drawn) this.counter.onPicture();
    if (drawn && isMoving(this.source.camera)) this.source.show(this.#camera);
    this.#status.show(viewport.isDraft, this.#unreadable ? null : viewport.progress, viewport.isBuffering);
    const busy = String(able && (viewport.isDraft || !drawn));
    if (viewport.canvas.getAttribute("aria-busy") !== busy) viewport.canvas.setAttribute("aria-busy", busy);
    this.#bar.showClock(this.clock);
    this.showFailure(this.#failure);
    setText(this.#footnote, viewport.lacksFloats ? NO_FLOATS : "");
    this.reports.shaders?.(viewport.problem instanceof ShaderError ? viewport.problem.problem : null);
    return able;
  }

  #moment() {
    return {
      time: this.clock.time,
      camera: this.source.camera,
      look: this.#look,
      overrides: this.source.overrides,
    };
  }

  #move(move: (camera: Camera) => Camera): void {
    const { camera } = this.source;
    const moved = move(this.#camera);
    if (isMoving(camera)) this.#lookAround(lookBetween(cameraAt(camera, this.clock.time), moved));
    else this.source.steer(moved);
  }

  #lookAround(look: Look | undefined): void {
    this.#wake(look !== this.#look);
    this.#look = look;
  }

  #actions(): Actions {
    const { clock, source, reports } = this;
    const change = (playback: Partial<Playback>) => {
      this.setPlayback(playback);
      reports.playback?.(playback);
    };
    return {
      toggle: () => change(clock.playing ? { playing: false, time: clock.time } : { playing: true }),
      step: (steps) => change({ playing: false, time: clock.stepped(steps) }),
      scrub: (time) => change({ playing: false, time }),
      setSpeed: (speed) => change({ speed }),
      move: (move) => this.#move(move),
      click: (x, y) => {
        const { width, height } = source.list.parts.canvas;
        if (!clock.playing) reports.click?.({ x: x * width, y: y * height, time: clock.time });
      },
      fit: () => {
        this.#lookAround(undefined);
        this.#fitted = true;
        source.fit();
      },
      reset: () => {
        this.#lookAround(undefined);
        if (this.#fitted || !isMoving(source.camera)) source.reset();
        this.#fitted = false;
      },
      download: () => {
        const { width, height } = source.list.parts.canvas;
        try {
          downloadPicture(source.list, { ...this.#moment(), width, height });
        } catch (error) {
          this.showFailure(messageOf(error));
        }
      },
      fullscreen: () => {
        const request = document.fullscreenElement
          ? document.exitFullscreen()
          : this.element.requestFullscreen();
        request.catch((error) => this.showFailure(messageOf(error)));
      },
    };
  }
}
