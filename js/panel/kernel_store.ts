import { type Channel, join, notify } from "../widget/channel";
import { ifConnected, listen, type Model } from "../widget/model";
import type { Row, Sheet } from "./rows";
import { type Change, type Command, Store } from "./store";

// Jupyter's server closes the socket on a message over 10 MiB.
const PIECE_BYTES = 3 << 20;
const PATIENCE_MS = 1200;

export interface State extends Omit<Sheet, "rows"> {
  effect: number | null;
  order: string[];
  applied: Record<string, number>;
  setup: { channel: string; bare: boolean; layers: string[]; presets: string[] };
  [row: `row:${string}`]: Omit<Row, "node" | "value">;
  [value: `value:${string}`]: unknown;
}

export interface Answer {
  failed?: boolean;
  code?: string;
  file?: DataView<ArrayBuffer>;
}

/** Sends edits to the kernel, and shows each until the kernel has judged it. */
export class KernelStore extends Store {
  sheet: Sheet;
  readonly channel: Channel;
  readonly live = true;
  /** Whether the kernel has left a command unanswered for a while. */
  waiting = false;
  private sent = 0;
  private applied = 0;
  /** A drag's latest move. It waits for the answer to the one before, so that a slow kernel never falls behind. */
  private held: (Command & { number: number }) | null = null;
  private impatience: number | undefined;
  private readonly asked = new Map<number, (answer: Answer) => void>();

  constructor(
    private readonly model: Model<State>,
    signal: AbortSignal,
  ) {
    super();
    this.sheet = this.read();
    this.channel = join(this.setup.channel, "follow", () => {}, signal);
    // Some hosts announce each key of a message as they set it, so wait for the rest.
    listen(model, "change:revision", () => queueMicrotask(() => signal.aborted || this.follow()), signal);
    const onAnswer = (
      answer: Answer & { tab: string; number: number },
      buffers?: DataView<ArrayBuffer>[],
    ) => {
      if (answer.tab !== this.tab) return;
      this.asked.get(answer.number)?.({ ...answer, file: buffers?.[0] });
      this.asked.delete(answer.number);
    };
    listen(model, "msg:custom", onAnswer, signal);
    signal.addEventListener("abort", () => this.flush());
  }

  get setup(): State["setup"] {
    return this.model.get("setup");
  }

  move(...changes: Change[]): void {
    super.move(...changes);
    const [[{ node, address }, value], ...others] = changes;
    const also = others.map(([row, other]): [Row["address"], unknown] => [row.address, other]);
    const next = {
      do: "set" as const,
      node,
      address,
      value,
      also,
      gesture: this.gesture,
      number: this.number,
    };
    if (this.held && `${this.held.address}` !== `${address}`) this.flush();
    this.held = next;
    if (this.applied >= this.sent) this.flush();
  }

  finish(): void {
    this.flush();
    super.finish();
  }

  run(command: Command, buffers?: ArrayBuffer[]): void {
    this.finish();
    this.send({ ...command, number: ++this.number }, buffers);
  }

  /** Run a command that has an answer. It comes after every edit so far has been made. */
  ask(command: Command, buffers?: ArrayBuffer[]): Promise<Answer> {
    return new Promise((resolve) => {
      this.asked.set(this.number + 1, resolve);
      this.run({ ...command, ask: true } as Command, buffers);
    });
  }

  async upload(file: File, row?: Row): Promise<void> {
    const { name, size } = file;
    const about = {
      do: "upload" as const,
      name,
      size,
      node: row?.node,
      ...(row && { address: row.address }),
    };
    for (let offset = 0; offset < Math.max(size, 1); offset += PIECE_BYTES) {
      const piece = await file.slice(offset, offset + PIECE_BYTES).arrayBuffer();
      if ((await this.ask({ ...about, offset } as Command, [piece])).failed) return;
    }
  }

  private flush(): void {
    if (this.held) this.send(this.held);
    this.held = null;
  }

  private send(command: Command & { number: number }, buffers: ArrayBuffer[] = []): void {
    this.sent = command.number;
    this.watchTheClock();
    ifConnected(() => this.model.send({ ...command, tab: this.tab }, undefined, buffers));
  }

  private watchTheClock(): void {
    this.impatience ??= setTimeout(() => {
      this.waiting = true;
      notify(this.listeners);
    }, PATIENCE_MS);
  }

  private follow(): void {
    this.sheet = this.read();
    const applied = this.model.get("applied")[this.tab] ?? this.applied;
    if (applied > this.applied) {
      clearTimeout(this.impatience);
      [this.applied, this.impatience, this.waiting] = [applied, undefined, false];
      if (applied < this.sent) this.watchTheClock();
      else this.flush();
    }
    for (const [key, { number }] of this.pending) if (number <= applied) this.pending.delete(key);
    notify(this.listeners);
  }

  private read(): Sheet {
    const get = this.model.get.bind(this.model);
    const rows = get("order").map((key) => ({
      ...get(`row:${key}`),
      node: get(key.startsWith("layer") ? "layer" : "effect") as number,
      value: get(`value:${key}`),
    }));
    const keys = ["tree", "layer", "images", "history", "notice", "failure", "turn"] as const;
    return { ...(Object.fromEntries(keys.map((key) => [key, get(key)])) as Omit<Sheet, "rows">), rows };
  }
}
