// Problems, shown under the lines that they are about.
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Diagnostic } from "./state";

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  eq(other: Message): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), { className: "nbp-problem", textContent: this.text });
  }
}

const FAULTY = Decoration.line({ class: "nbp-faulty" });

export const setProblems = StateEffect.define<Diagnostic[]>();

function decorate({ doc }: EditorState, problems: Diagnostic[]): DecorationSet {
  const ranges = problems
    .filter(({ line }) => line > 0)
    .flatMap(({ line, message }) => {
      const { from, to } = doc.line(Math.min(line, doc.lines));
      const widget = Decoration.widget({ widget: new Message(message), block: true, side: 1 });
      return [FAULTY.range(from), widget.range(to)];
    });
  return Decoration.set(ranges, true);
}

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, state }) {
    const given = effects.find((effect) => effect.is(setProblems));
    return given ? decorate(state, given.value) : shown.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
