import { clamp } from "../camera/vector";
import type { Canvas } from "../drawlist";
import { modulo } from "../player/schedule";

const STEPS_PER_SECOND = 60;
const REST_MS = 750;

type Timeline = Pick<Canvas, "duration" | "playback">;

/** The effect's time. It moves only in `advance`, so it is always the time of the picture on show. */
export class Clock {
  time = 0;
  speed = 1;
  playing = false;
  #timeline: Timeline = { duration: 0, playback: "endless" };
  #advancedAt: number | null = null;
  #restedMs = 0;

  get duration(): number {
    return this.#timeline.duration;
  }

  /** Where the scrubber's handle belongs. */
  get position(): number {
    const { time, duration } = this;
    if (this.#timeline.playback === "once" || !duration) return clamp(time, 0, duration);
    return time === duration ? time : modulo(time, duration);
  }

  /** A playing loop keeps its phase, so that an edit to its period does not make it jump. */
  setTimeline(timeline: Timeline): void {
    const loops = this.#timeline.playback === "loop" && timeline.playback === "loop";
    if (this.playing && loops && this.duration) this.time *= timeline.duration / this.duration;
    this.#timeline = timeline;
  }

  seek(time: number): void {
    this.time = time;
    this.#restedMs = 0;
    this.suspend();
  }

  stepped(steps: number): number {
    return this.#bounded(this.time + steps / STEPS_PER_SECOND);
  }

  /** The wall time from now until the next `advance` does not count. */
  suspend(): void {
    this.#advancedAt = null;
  }

  /** Catch up with the wall clock, and say whether the time changed. */
  advance(now: number): boolean {
    const elapsedMs = now - (this.#advancedAt ?? now);
    const before = this.time;
    this.#advancedAt = now;
    this.time = this.#bounded(before + (elapsedMs / 1000) * this.speed);
    if (this.#timeline.playback === "once" && this.speed && this.time === before) {
      this.#restedMs += elapsedMs;
      if (this.#restedMs >= REST_MS) this.seek(this.speed > 0 ? 0 : this.duration);
    }
    return this.time !== before;
  }

  #bounded(time: number): number {
    const { duration, playback } = this.#timeline;
    if (playback === "once") return clamp(time, 0, duration);
    return playback === "loop" && duration ? modulo(time, duration) : time;
  }
}
