import type { Canvas } from "../drawlist";
import { element, setText } from "./dom";

/** A ring around a particle, in the effect's pixels from the top left. The radius is 0 if it cannot be seen. */
export interface Ring {
  x: number;
  y: number;
  radius: number;
}

/** Text over the picture. If it is about a particle it would hide it, so it goes below, in columns. */
export class Note {
  readonly over = element("div", { class: "nbp-note", role: "status" });
  readonly below = element("div", { class: "nbp-facts", role: "status" });
  readonly #ring = element("div", { class: "nbp-ring", hidden: "" });
  /** As large as the picture. */
  readonly overlay = element("div", { class: "nbp-overlay" }, this.#ring);

  show(text: string, ring: Ring | null, { width, height }: Canvas): void {
    setText(this.over, ring ? "" : text);
    this.below.replaceChildren(...(ring ? text.split("\n\n") : []).map((part) => element("div", {}, part)));
    this.#ring.hidden = !ring?.radius;
    if (!ring) return;
    Object.assign(this.#ring.style, {
      left: `${(100 * ring.x) / width}%`,
      top: `${(100 * ring.y) / height}%`,
      width: `calc(${(200 * ring.radius) / width}% + 10px)`,
    });
  }
}
