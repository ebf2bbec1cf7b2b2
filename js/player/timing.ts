// What a draw's plan means at one moment, in float64.
import type { Plan, Range, Values } from "../drawlist";

const NUDGE = 1e-7;

export function modulo(x: number, period: number): number {
  const rest = x % period;
  return rest < 0 ? rest + period : rest;
}

function phase(time: number, period: number | null): number {
  return period === null ? time : Math.max(0, modulo(time + NUDGE, period) - NUDGE);
}

export function clockValues({ clocks }: Plan, time: number): Values {
  return Object.fromEntries(
    Object.entries(clocks).map(([name, { offset, period }]) => [name, [phase(time - offset, period)]]),
  );
}

/** The `u_time` of each run, latest first. */
export function runTimes({ runs }: Plan, time: number): number[] {
  if (!runs) return [time];
  const { period, begin, end } = runs;
  if (period === null) return begin <= time && time <= end ? [time] : [];
  const now = phase(time, period);
  const times = [];
  for (let k = Math.floor((end - now) / period); now + k * period >= begin; k--) times.push(now + k * period);
  return times;
}

export function windowedRanges({ window }: Plan, ranges: Range[], time: number): Range[] {
  const low = window ? Math.floor(window[0] * time + window[1]) : 0;
  const high = window ? Math.ceil(window[0] * time + window[2]) : Infinity;
  return ranges
    .map(
      ([first, count]): Range => [Math.max(first, low), Math.min(first + count, high) - Math.max(first, low)],
    )
    .filter(([, count]) => count > 0);
}
