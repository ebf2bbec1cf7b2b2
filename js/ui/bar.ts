import type { Actions } from "./actions";
import type { Clock } from "./clock";
import { element, setText } from "./dom";
import { type IconName, icon } from "./icons";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export class Bar {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #scrubber = element("input", { type: "range", min: 0, step: "any", "aria-label": "Time" });
  readonly #time = element("span", { class: "nbp-time" });
  readonly #speed = element("select", { "aria-label": "Speed", title: "Speed" });
  readonly #count = element("span", { class: "nbp-count", title: "Particles alive now" });
  #shown: { playing?: boolean; speed?: number } = {};

  constructor(actions: Actions) {
    this.#play = button("play", "Play", actions.toggle);
    this.#scrubber.oninput = () => actions.scrub(this.#scrubber.valueAsNumber);
    this.#speed.onchange = () => actions.setSpeed(Number(this.#speed.value));
    const fullscreen = button("fullscreen", "Fullscreen", actions.fullscreen);
    fullscreen.hidden = !document.fullscreenEnabled;
    this.element = element(
      "div",
      { class: "nbp-bar", role: "group", "aria-label": "Player" },
      element(
        "div",
        { class: "nbp-transport" },
        this.#play,
        button("back", "Step back", () => actions.step(-1)),
        button("forward", "Step forward", () => actions.step(1)),
        this.#scrubber,
        this.#time,
      ),
      element(
        "div",
        { class: "nbp-tools" },
        this.#speed,
        this.#count,
        button("fit", "Fit camera", actions.fit),
        button("reset", "Reset camera", actions.reset),
        button("download", "Download this frame", actions.download),
        fullscreen,
      ),
    );
  }

  showClock({ time, position, duration, playing, speed }: Clock): void {
    const text = `${time.toFixed(2)} s`;
    setText(this.#time, text);
    this.#scrubber.max = String(duration);
    this.#scrubber.valueAsNumber = position;
    this.#scrubber.ariaValueText = text;
    this.#scrubber.style.setProperty("--nbp-done", `${duration ? (100 * position) / duration : 0}%`);
    if (playing !== this.#shown.playing)
      label(this.#play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    if (speed !== this.#shown.speed) {
      const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
      const options = speeds.map(
        (value) => new Option(`${+value.toPrecision(3)}×`, `${value}`, false, value === speed),
      );
      this.#speed.replaceChildren(...options);
    }
    this.#shown = { playing, speed };
  }

  showCount(alive: number | null): void {
    setText(this.#count, alive === null ? "" : `${alive.toLocaleString("en")} alive`);
  }
}

function button(name: IconName, text: string, action: () => void): HTMLButtonElement {
  const node = element("button", { type: "button" });
  node.onclick = () => action();
  label(node, name, text);
  return node;
}

function label(node: HTMLButtonElement, name: IconName, text: string): void {
  node.title = text;
  node.setAttribute("aria-label", text);
  node.replaceChildren(icon(name));
}
