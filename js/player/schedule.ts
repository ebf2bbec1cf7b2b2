// What a draw's schedule means at one moment, in float64.
import type { Range, Schedule, Uniforms } from "../drawlist";

const NUDGE = 1e-7;

export function modulo(x: number, period: number): number {
  const rest = x % period;
  return rest < 0 ? rest + period : rest;
}

function phase(time: number, period: number | null): number {
  return period === null ? time : Math.max(0, modulo(time + NUDGE, period) - NUDGE);
}

export function clockUniforms({ clocks }: Schedule, time: number): Uniforms {
  return Object.fromEntries(
    Object.entries(clocks).map(([name, { offset, period }]) => [name, [phase(time - offset, period)]]),
  );
}

/** The `u_time` of each repeat, latest first. */
export function runTimes({ repeats }: Schedule, time: number): number[] {
  if (!repeats) return [time];
  const { period, begin, end } = repeats;
  if (period === null) return begin <= time && time <= end ? [time] : [];
  const now = phase(time, period);
  const times = [];
  for (let k = Math.floor((end - now) / period); now + k * period >= begin; k--) times.push(now + k * period);
  return times;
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
