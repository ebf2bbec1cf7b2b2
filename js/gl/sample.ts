// The share of a draw's sprites that a draft shows.

const GOLDEN = (Math.sqrt(5) - 1) / 2;
// Fractions on this grid multiply a number of rows exactly.
const GRID = 2 ** 26;

/**
 * The places in `order`, or among the rows if it is null, of about `size` evenly spread rows.
 *
 * Every draw takes the rows at the same fractions of its length. So if each k rows of one draw read one row of a
 * cache, the rows that are taken read rows that are taken. A smaller sample is part of a larger one.
 */
export function sampleOf(rows: number, size: number, order: Uint32Array | null): Uint32Array {
  const taken = new Uint8Array(rows);
  for (let i = 0; i < size; i++) taken[Math.floor((Math.floor(((i * GOLDEN) % 1) * GRID) / GRID) * rows)] = 1;
  const places = [];
  for (let place = 0, end = order?.length ?? rows; place < end; place++) {
    if (taken[order ? order[place] : place]) places.push(place);
  }
  return Uint32Array.from(places);
}

/** A fragment shader whose premultiplied colour counts `u_draft_weight` times, so that a draft is as dense as the whole. */
export function weighted(fragment: string, isAdded: boolean): string {
  const repeated = "(1.0 - pow(1.0 - alpha, u_draft_weight)) / alpha";
  return `${fragment.replace(/void\s+main\s*\(/, "void draw_main(")}
uniform highp float u_draft_weight;
void main() {
    draw_main();
    highp float alpha = clamp(gl_FragColor.a, 1e-4, 0.9999);
    gl_FragColor *= ${isAdded ? "u_draft_weight" : repeated};
}`;
}

/** How many of the ascending `places` are below `place`. */
export function rank(places: Uint32Array, place: number): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (places[middle] < place) low = middle + 1;
    else high = middle;
  }
  return low;
}
