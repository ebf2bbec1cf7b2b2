import type { Branch, Row, Sheet } from "../panel/rows";
import { type Command, Store } from "../panel/store";
import { newChannel, notify } from "../widget/channel";

/** The rows of each layer by its ID, and last the effect's. */
export interface PagePanel {
  tree: Branch[];
  rows: Omit<Row, "node">[][];
}

/** With no kernel to confirm an edit, its preview is the edit. */
export class PageStore extends Store {
  sheet: Sheet;
  readonly channel = newChannel();
  readonly live = false;

  constructor(private readonly panel: PagePanel) {
    super();
    this.sheet = this.sheetOf(panel.tree[0]?.id ?? null);
  }

  run(command: Command): void {
    if (command.do === "select") this.sheet = this.sheetOf(command.node as number);
    if (command.do === "reset") {
      this.pending.clear();
      this.channel.previews.clear();
      notify(this.channel.redraw);
    }
    notify(this.listeners);
  }

  private sheetOf(layer: number | null): Sheet {
    const { tree, rows: all } = this.panel;
    const nodes = [...(layer === null ? [] : [layer]), all.length - 1];
    const rows = nodes.flatMap((node) => all[node].map((row) => ({ ...row, node })));
    return {
      tree,
      layer,
      rows,
      images: [],
      history: { undo: null, redo: null },
      notice: "",
      failure: "",
      turn: null,
    };
  }
}
