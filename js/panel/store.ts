import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { clamp } from "../camera/vector";
import { type Channel, notify } from "../widget/channel";
import { uniqueId } from "../widget/model";
import { type Address, keyOf, type Row, type Sheet } from "./rows";

export type Change = [row: Row, value: unknown];

/** `Panel.run` in notebook_particles/widget/panel/widget.py carries these out. */
export interface Command {
  do: OnAValue | OnALayer | OnTheEffect;
  node?: number;
  address?: Address;
  value?: unknown;
  /** Other values that the same move sets. */
  also?: [Address, unknown][];
  /** Commands with the same one are one step to undo. */
  gesture?: string;
}
type OnAValue = "set" | "switch" | "revert" | "remove" | "grow" | "add_key";
type OnALayer = "select" | "rename" | "show" | "solo" | "duplicate" | "move" | "delete";
type OnTheEffect = "add" | "add_preset" | "undo" | "redo" | "reset" | "reseed" | "code" | "save" | "upload";

/** The rows on show, with the values that the user has given them and nobody has confirmed yet. */
export abstract class Store {
  abstract readonly sheet: Sheet;
  abstract readonly channel: Channel;
  /** Whether a kernel judges the edits. */
  abstract readonly live: boolean;
  readonly listeners = new Set<() => void>();
  protected readonly tab = uniqueId();
  protected readonly pending = new Map<string, { number: number; value: unknown }>();
  protected number = 0;
  protected gesture = uniqueId();

  value<T>(row: Row<T>): T {
    return (this.pending.get(keyOf(row))?.value ?? row.value) as T;
  }

  /** One move of a gesture. The picture follows at once wherever a value is only a uniform. */
  move(...changes: Change[]): void {
    const { tab } = this;
    const number = ++this.number;
    for (const [row, value] of changes) {
      this.pending.set(keyOf(row), { number, value });
      for (const { end, ...place } of row.uniforms ?? []) {
        const all = [value as number | number[]].flat();
        const { min = -Infinity, max = Infinity } = row.scale;
        const numbers = (end === undefined ? all : [all[end]]).map((each) => clamp(each, min, max));
        this.channel.previews.set(`${place.group} ${place.uniform} ${place.offset}`, {
          ...place,
          numbers,
          tab,
          number,
        });
      }
    }
    if (changes.some(([row]) => row.uniforms?.length)) notify(this.channel.redraw);
    notify(this.listeners);
  }

  /** End the gesture, so that the next move is a new step to undo. */
  finish(): void {
    this.gesture = uniqueId();
  }

  /** A whole gesture of one move. */
  set(...changes: Change[]): void {
    this.move(...changes);
    this.finish();
  }

  /** A command about one row. */
  on({ node, address }: Row, action: OnAValue, value?: unknown): void {
    this.run({ do: action, node, address, value });
  }

  abstract run(command: Command): void;

  /** Send an image for a row, or an effect to open. */
  async upload(_file: File, _row?: Row): Promise<void> {}
}

export const StoreContext = createContext<Store>(null as never);
export const useStore = (): Store => useContext(StoreContext);
