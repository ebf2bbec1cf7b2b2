// Folds a shader at its headings, which are lines such as "// ---- Motion ----".
import {
  codeFolding,
  foldEffect,
  foldedRanges,
  foldGutter,
  foldKeymap,
  foldService,
  unfoldEffect,
} from "@codemirror/language";
import type { EditorState, StateEffect } from "@codemirror/state";
import { keymap } from "@codemirror/view";

// notebook_particles/glsl/linker.py writes them.
const HEADING = /^\/\/ ---- (.+?) -+$/;

/** What folds away: from the end of a heading to the end of the line before the next one. */
interface Section {
  title: string;
  from: number;
  to: number;
}

function sections({ doc }: EditorState): Section[] {
  const found: Section[] = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { text, to } = doc.line(number);
    const title = HEADING.exec(text)?.[1];
    if (title) found.push({ title, from: to, to });
    else if (found.length) found[found.length - 1].to = to;
  }
  return found.filter(({ from, to }) => from < to);
}

function folds(state: EditorState): { from: number; to: number }[] {
  const found: { from: number; to: number }[] = [];
  foldedRanges(state).between(0, state.doc.length, (from, to) => void found.push({ from, to }));
  return found;
}

/** Whether each section is folded now, by title. */
export function foldedByTitle(state: EditorState): Map<string, boolean> {
  const starts = folds(state).map(({ from }) => from);
  return new Map(sections(state).map(({ title, from }) => [title, starts.includes(from)]));
}

/** Effects that fold the chosen sections and unfold the rest. */
export function foldOnly(state: EditorState, chosen: (title: string) => boolean): StateEffect<unknown>[] {
  const wanted = sections(state).filter(({ title }) => chosen(title));
  return [...folds(state).map((fold) => unfoldEffect.of(fold)), ...wanted.map((each) => foldEffect.of(each))];
}

/** Effects that unfold whatever hides these lines, which count from 1. */
export function reveal(state: EditorState, lines: number[]): StateEffect<unknown>[] {
  const { doc } = state;
  const ends = lines.filter((line) => line > 0).map((line) => doc.line(Math.min(line, doc.lines)).to);
  return folds(state)
    .filter(({ from, to }) => ends.some((end) => from <= end && end <= to))
    .map((fold) => unfoldEffect.of(fold));
}

export const folding = [
  foldService.of((state, start, end) =>
    HEADING.test(state.sliceDoc(start, end))
      ? (sections(state).find(({ from }) => from === end) ?? null)
      : null,
  ),
  codeFolding(),
  foldGutter({ openText: "▾", closedText: "▸" }),
  keymap.of(foldKeymap),
];
