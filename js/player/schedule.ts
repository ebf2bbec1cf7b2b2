// What a draw's schedule means at one moment, in float64.
import type { Range, Schedule, Uniforms } from "../drawlist";

/** The `u_time` and `u_time_origin` that a draw is made with. */
export interface Run {
  time: number;
  origin: number;
}

export function modulo(x: number, period: number): number {
  const rest = x % period;
  return rest < 0 ? rest + period : rest;
}

export function phase(time: number, period: number | null): number {
  if (period === null) return time;
  const nudge = Math.min(1e-7, 1e-4 * period);
  return Math.max(0, modulo(time + nudge, period) - nudge);
}

export function clockUniforms({ clocks }: Schedule, time: number): Uniforms {
  return Object.fromEntries(
    Object.entries(clocks).map(([name, { offset, period }]) => [name, [phase(time - offset, period)]]),
  );
}

/** Each repeat, latest first. */
export function runsAt({ repeats }: Schedule, time: number): Run[] {
  if (!repeats) return [{ time, origin: 0 }];
  const { period, begin, end } = repeats;
  if (period === null) return begin <= time && time <= end ? [{ time, origin: 0 }] : [];
  const now = phase(time, period);
  const turns = Math.round((time - now) / period);
  const runs = [];
  for (let k = Math.floor((end - now) / period); now + k * period >= begin; k--) {
    runs.push({ time: now + k * period, origin: (turns - k) * period });
  }
  return runs;
}

export function liveRanges({ live_range }: Schedule, ranges: Range[], time: number): Range[] {
  const low = live_range ? Math.floor(live_range[0] * time + live_range[1]) : 0;
  const high = live_range ? Math.ceil(live_range[0] * time + live_range[2]) : Infinity;
  return ranges
    .map(
      ([first, count]): Range => [Math.max(first, low), Math.min(first + count, high) - Math.max(first, low)],
    )
    .filter(([, count]) => count > 0);
}
