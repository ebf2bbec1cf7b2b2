// From the sprites' depths to their order and the calls that draw them, as headless/sorting/order.py does it.

/** The most that rounding spreads the depths of one plane. */
const TIE_STEPS = 8;
const MOST_CALLS = 2048;
const MODEST_CALLS = 256;
const FEWEST_SLABS = 8;
const RADIX = 12;

/** A group, and how many more of its sprites to draw. */
export type Batch = [group: number, count: number];

export interface Order {
  /** The sprites that are drawn, from far to near. */
  sprites: Uint32Array;
  calls: Batch[];
}

/** A stable radix sort of `sprites` by their 24-bit steps. */
function ranked(sprites: Uint32Array, steps: Uint32Array): Uint32Array {
  const mask = (1 << RADIX) - 1;
  let from = sprites;
  for (let shift = 0; shift < 24; shift += RADIX) {
    const [to, places] = [new Uint32Array(from.length), new Uint32Array(mask + 2)];
    for (let i = 0; i < from.length; i++) places[((steps[sprites[i]] >> shift) & mask) + 1]++;
    for (let digit = 0; digit < mask; digit++) places[digit + 1] += places[digit];
    for (let i = 0; i < from.length; i++) to[places[(steps[from[i]] >> shift) & mask]++] = from[i];
    from = to;
  }
  return from;
}

/** Make the steps of each tie equal. Returns whether any changed. */
function mergeTies(order: Uint32Array, steps: Uint32Array): boolean {
  let changed = false;
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && steps[order[end]] - steps[order[end - 1]] <= 1) end++;
    const lowest = steps[order[start]];
    const spread = steps[order[end - 1]] - lowest;
    if (!spread || spread > TIE_STEPS) continue;
    for (let i = start; i < end; i++) steps[order[i]] = lowest;
    changed = true;
  }
  return changed;
}

/** Bucket by bucket, and in each group by group. It gives up once there are more than `most`. */
function callsOf(
  order: Uint32Array,
  groups: Uint32Array,
  count: number,
  most: number,
  bucketOf: (rank: number) => number,
): Batch[] {
  const calls: Batch[] = [];
  const [sizes, seen] = [new Uint32Array(count), [] as number[]];
  const flush = () => {
    for (const group of seen.sort((a, b) => a - b)) {
      const last = calls[calls.length - 1];
      if (last?.[0] === group) last[1] += sizes[group];
      else calls.push([group, sizes[group]]);
      sizes[group] = 0;
    }
    seen.length = 0;
  };
  for (let rank = 0, before = -1; rank < order.length && calls.length <= most; rank++) {
    const bucket = bucketOf(rank);
    if (bucket !== before) flush();
    before = bucket;
    if (!sizes[groups[order[rank]]]++) seen.push(groups[order[rank]]);
  }
  flush();
  return calls;
}

/**
 * Sort the probe's `pixels`, which this overwrites. Null if they all tie.
 *
 * `groups` has each sprite's group, and `draws` and `additive` an item for each group.
 */
export function depthOrder(
  pixels: Uint32Array,
  groups: Uint32Array,
  draws: unknown[],
  additive: boolean[],
): Order | null {
  const steps = pixels;
  const all = new Uint32Array(groups.length);
  let count = 0;
  for (let sprite = 0; sprite < groups.length; sprite++) {
    if (pixels[sprite]) all[count++] = sprite;
    steps[sprite] &= 0xffffff;
  }
  const drawn = all.subarray(0, count);
  let sprites = ranked(drawn, steps);
  if (mergeTies(sprites, steps)) sprites = ranked(drawn, steps);
  const [farthest, nearest] = [steps[sprites[0]], steps[sprites[count - 1]]];
  if (farthest === nearest) return null;

  let blended = 0;
  const exact = callsOf(sprites, groups, additive.length, MOST_CALLS, (rank) =>
    additive[groups[sprites[rank]]] ? 2 * blended : 2 * ++blended - 1,
  );
  const turns = exact
    .filter(([group]) => !additive[group])
    .filter(([group], i, calls) => !i || draws[group] !== draws[calls[i - 1][0]]);
  if (exact.length <= Math.min(MOST_CALLS, MODEST_CALLS + turns.length)) return { sprites, calls: exact };
  const cuts = Math.max(FEWEST_SLABS, Math.floor(MODEST_CALLS / additive.length)) >> 1;
  const slabOf = (rank: number) =>
    Math.floor((rank * cuts) / count) +
    Math.floor(((steps[sprites[rank]] - farthest) * cuts) / (nearest - farthest + 1));
  return { sprites, calls: callsOf(sprites, groups, additive.length, Infinity, slabOf) };
}
