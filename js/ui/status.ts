import { element, setText } from "./dom";

/** Quicker work shows no progress bar. */
const PATIENCE_MS = 250;

/** A badge over the picture, for as long as that is a draft or out of date. */
export class Status {
  readonly #text = element("span", {});
  readonly #bar = element("progress", { "aria-label": "Simulating" });
  readonly element = element("div", { class: "nbp-status", hidden: "" }, this.#text, this.#bar);
  #since: number | null = null;

  /** `progress` is the share done of the work for the next picture, or null if there is none. */
  show(isDraft: boolean, progress: number | null, isBuffering: boolean): void {
    this.#since = progress === null ? null : (this.#since ?? performance.now());
    const slow = this.#since !== null && performance.now() - this.#since > PATIENCE_MS;
    if (this.element.hidden && !slow && !isDraft) return;
    this.element.hidden = !slow && !isDraft;
    this.#bar.hidden = !slow || isBuffering;
    this.#bar.value = progress ?? 0;
    setText(
      this.#text,
      [isDraft && "Draft", slow && (isBuffering ? "Waiting for frames from the kernel" : "Simulating")]
        .filter(Boolean)
        .join(" · "),
    );
  }
}
