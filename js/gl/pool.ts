interface Entry {
  value: unknown;
  holders: number;
  free(): void;
}

/** GL objects by key, shared by every view on the page. */
export type Pool = Map<string, Entry>;

// A re-run cell closes its view before it opens the next, which will want the same programs. They are small
// and slow to link, so the latest few outlast their holders.
const SPARE_PROGRAMS = 16;

/** One owner's references to a pool's objects. An object with no references is freed, unless it is a program. */
export class ResourceScope {
  readonly #held = new Map<string, Entry>();

  constructor(private readonly pool: Pool) {}

  take<T>(key: string, create: () => T, free: (value: T) => void): T {
    let entry = this.pool.get(key);
    if (!entry) {
      const value = create();
      entry = { value, holders: 0, free: () => free(value) };
      this.pool.set(key, entry);
    }
    if (!this.#held.has(key)) {
      this.#held.set(key, entry);
      entry.holders++;
    }
    return entry.value as T;
  }

  release(): void {
    for (const [key, entry] of this.#held) {
      if (--entry.holders > 0) continue;
      this.pool.delete(key);
      if (key.startsWith("program ")) this.pool.set(key, entry);
      else entry.free();
    }
    this.#held.clear();
  }

  freeOldPrograms(): void {
    const spare = [...this.pool].filter(([, { holders }]) => holders === 0);
    for (const [key, entry] of spare.slice(0, -SPARE_PROGRAMS)) {
      this.pool.delete(key);
      entry.free();
    }
  }
}
