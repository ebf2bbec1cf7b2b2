// Evaluates a `Track` of drawlist.py.
import type { Track } from "../drawlist";

/** The keys before and after `time`, and the weight of the second. */
export function locate(
  { times, ease }: Track,
  time: number,
): [before: number, after: number, weight: number] {
  let passed = 0;
  for (let step = 2 ** Math.floor(Math.log2(times.length)); step >= 1; step /= 2)
    if (times[passed + step - 1] <= time) passed += step;
  const [before, after] = [Math.max(passed - 1, 0), Math.min(passed, times.length - 1)];
  if (before === after || ease === "step") return [before, after, 0];
  const share = (time - times[before]) / (times[after] - times[before]);
  return [before, after, ease === "smooth" ? share * share * (3 - 2 * share) : share];
}

export function valueAt(track: Track, time: number): number | number[] {
  const [before, after, weight] = locate(track, time);
  const [start, stop] = [before, after].map((key) => [track.values[key]].flat());
  const mixed = start.map((value, i) => value * (1 - weight) + stop[i] * weight);
  return Array.isArray(track.values[before]) ? mixed : mixed[0];
}
