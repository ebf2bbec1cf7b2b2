// Asks the kernel for the images of streams around the playhead, and keeps a bounded number of them.
import type { Blobs, DrawList, Parts } from "../drawlist";
import { imageName, missingAt, windowsAt } from "../player/streams";
import { listen, type Model, send, uniqueId } from "./model";

const CACHE_BYTES = 96 << 20;
const MOST_KEYS = 1024; // Of one stream.
const BEHIND = 0.2; // The share of the cache that lies behind the playhead.
const REQUEST_BYTES = 2 << 20;
const REQUESTS = 2; // Under way at once.
/** After this long, an image that failed is asked for again. */
const RETRY_MS = 5000;

/** What notebook_particles/widget/drawlist_sync.py answers. There is a buffer for each of `images`. */
interface Answer {
  request?: string;
  images: string[];
  failures: Record<string, string>;
}

export class Prefetcher {
  readonly #cache: Blobs = {};
  /** The size of each image worth having, most urgent first. */
  #wanted = new Map<string, number>();
  #planned: { parts?: Parts; place?: string } = {};
  readonly #requests = new Map<string, { images: string[]; at: number }>();
  readonly #failures = new Map<string, { text: string; at: number }>();

  /** How long an answer may take. It grows, so that requests do not pile up in a busy kernel. */
  #patience = RETRY_MS;

  constructor(
    private readonly model: Model,
    signal: AbortSignal,
  ) {
    const onAnswer = (answer: Answer, buffers: DataView[]) =>
      answer.request && this.#receive(answer, buffers);
    listen(model, "msg:custom", onAnswer, signal);
  }

  /** The same list, whose blobs also include whatever is in the cache. */
  supplied(list: DrawList): DrawList {
    return { parts: list.parts, blobs: Object.assign(Object.create(this.#cache), list.blobs) };
  }

  /** Ask for what is needed at `time` and after. Returns why the picture at `time` cannot come, if that is known. */
  follow(list: DrawList, time: number, speed: number): string {
    const windows = windowsAt(list.parts, time);
    const place = `${windows.map(([, keys]) => keys)} ${speed < 0}`;
    if (list.parts !== this.#planned.parts || place !== this.#planned.place) {
      this.#planned = { parts: list.parts, place };
      this.#plan(windows, speed < 0, list.blobs);
    }
    this.#ask();
    const failed = missingAt(list, time).find((name) => this.#failures.has(name));
    return failed ? (this.#failures.get(failed)?.text ?? "") : "";
  }

  /** Drop the cache, and ask for nothing until the next `follow`. */
  unload(): void {
    this.#planned = {};
    this.#plan([], false, {});
  }

  #plan(windows: ReturnType<typeof windowsAt>, backwards: boolean, sent: Blobs): void {
    const sizes = windows.map(([{ width, height }]) => 16 * width * height);
    const room = Math.min(MOST_KEYS, CACHE_BYTES / sizes.reduce((sum, size) => sum + size, 0));
    const ranked = windows.flatMap(([stream, [first, count]], i) => {
      const total = stream.track.times.length;
      const spare = Math.max(0, Math.floor(Math.min(room, total) - count));
      const behind = Math.floor(spare * (backwards ? 1 - BEHIND : BEHIND));
      return Array.from({ length: count + spare }, (_, n) => {
        const offset = n - behind;
        const away = Math.max(0, -offset, offset - count + 1);
        // Every play starts again, so the last key is followed by the first.
        const name = imageName(stream, (first + offset + total) % total);
        return { name, size: sizes[i], rank: away / (offset < 0 === backwards ? 1 - BEHIND : BEHIND) };
      });
    });
    ranked.sort((a, b) => a.rank - b.rank);
    this.#wanted = new Map(
      ranked.filter(({ name }) => !Object.hasOwn(sent, name)).map(({ name, size }) => [name, size]),
    );
    for (const name in this.#cache) if (!this.#wanted.has(name)) delete this.#cache[name];
  }

  #ask(): void {
    const now = performance.now();
    for (const [id, { at }] of this.#requests) {
      if (now - at < this.#patience) continue;
      this.#requests.delete(id);
      this.#patience *= 2;
    }
    if (this.#requests.size >= REQUESTS) return;
    const asked = new Set([...this.#requests.values()].flatMap(({ images }) => images));
    const images = [];
    let bytes = 0;
    for (const [name, size] of this.#wanted) {
      if (this.#cache[name] || asked.has(name)) continue;
      if (now - (this.#failures.get(name)?.at ?? -Infinity) < RETRY_MS) continue;
      images.push(name);
      bytes += size;
      if (bytes >= REQUEST_BYTES) break;
    }
    if (!images.length) return;
    const request = uniqueId();
    this.#requests.set(request, { images, at: now });
    send(this.model, { kind: "images", request, images });
    this.#ask();
  }

  #receive({ request, images, failures }: Answer, buffers: DataView[]): void {
    images.forEach((name, i) => {
      const { buffer, byteOffset, byteLength } = buffers[i];
      // Copied, or one image would keep its whole message alive.
      if (this.#wanted.has(name)) this.#cache[name] = new Uint8Array(buffer, byteOffset, byteLength).slice();
      this.#failures.delete(name);
    });
    for (const [name, text] of Object.entries(failures))
      this.#failures.set(name, { text, at: performance.now() });
    this.#patience = RETRY_MS;
    // An answer about a list that has since been replaced brings nothing, and asking again would never end.
    if (this.#requests.delete(request as string) && images.length) this.#ask();
  }
}
