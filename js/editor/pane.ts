import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { glsl } from "./glsl";
import { marks, setProblems } from "./marks";
import { foldedByTitle, folding, foldOnly, reveal } from "./sections";
import type { Diagnostic, Stage } from "./state";

// Shift+Enter and Ctrl+Enter are left to the notebook, which runs the cell.
const KEYS = [...defaultKeymap, ...historyKeymap, indentWithTab]
  .filter(({ key }) => key !== "Mod-Enter")
  .map((binding) => (binding.key === "Enter" ? { ...binding, shift: undefined } : binding));

/** The text of one shader. */
export class Pane {
  readonly view = new EditorView();

  constructor(
    private readonly stage: Stage,
    private readonly startFolded: string[],
    private readonly typed: () => void,
  ) {}

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Show new text, with an empty undo history. */
  open(text: string): void {
    const extensions = [
      glsl,
      marks,
      lineNumbers(),
      folding,
      EditorView.lineWrapping,
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      keymap.of(KEYS),
      EditorView.contentAttributes.of({ "aria-label": `${this.stage} shader` }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((t) => t.docChanged && !t.annotation(Transaction.remote))) this.typed();
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.fold(new Map());
  }

  /** Take new text from the kernel. Only what differs is replaced, and Undo brings the old text back. */
  replace(text: string): void {
    const old = this.text;
    if (old === text) return;
    const folded = foldedByTitle(this.view.state);
    const shortest = Math.min(old.length, text.length);
    let from = 0;
    let tail = 0;
    while (from < shortest && old[from] === text[from]) from++;
    while (from + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
    });
    this.fold(folded);
  }

  mark(problems: Diagnostic[]): void {
    const own = problems.filter(({ stage }) => stage === this.stage);
    const lines = own.map(({ line }) => line);
    this.view.dispatch({ effects: [setProblems.of(own), ...reveal(this.view.state, lines)] });
  }

  /** Put the cursor on a line. */
  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.max(1, Math.min(line, doc.lines))).to;
    this.view.dispatch({
      selection: { anchor },
      effects: [
        ...reveal(this.view.state, [line]),
        EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 70 }),
      ],
    });
    this.view.focus();
  }

  /** Fold each section as it was `before`, or by default if it is new. */
  private fold(before: Map<string, boolean>): void {
    const effects = foldOnly(
      this.view.state,
      (title) => before.get(title) ?? this.startFolded.includes(title),
    );
    this.view.dispatch({ effects });
  }
}
