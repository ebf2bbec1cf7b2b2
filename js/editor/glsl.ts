import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { tags } from "@lezer/highlight";

// The colours are in editor.css, where they can follow the notebook's theme.
const classes = HighlightStyle.define([
  { tag: tags.comment, class: "nbp-comment" },
  { tag: tags.keyword, class: "nbp-keyword" },
  { tag: tags.typeName, class: "nbp-type" },
  { tag: [tags.meta, tags.atom, tags.standard(tags.variableName)], class: "nbp-built-in" },
  { tag: tags.number, class: "nbp-number" },
]);

export const glsl = [StreamLanguage.define(shader), syntaxHighlighting(classes)];
