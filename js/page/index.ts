// The script of an exported page. notebook_particles/widget/page.py writes the data that it reads.
import type { Camera, Parts } from "../drawlist";
import type { Override } from "../player/frame_params";
import { element } from "../ui/dom";
import { type Playback, Viewer } from "../ui/viewer";
import { type Binding, createSliders } from "./sliders";

interface PageData {
  parts: Parts;
  /** In base 64. */
  blobs: Record<string, string>;
  bindings: Binding[];
  /** The fitted camera, or why there is none. */
  fitted: Camera | string;
  playback: Partial<Playback>;
}

function decode(base64: string): Uint8Array {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

const data = document.getElementById("effect") as HTMLElement;
const { parts, blobs, bindings, fitted, playback }: PageData = JSON.parse(data.textContent as string);

const source = {
  list: { parts, blobs: Object.fromEntries(Object.entries(blobs).map(([key, text]) => [key, decode(text)])) },
  camera: parts.camera,
  overrides: [] as Override[],
  steer(camera: Camera) {
    source.camera = camera;
    viewer.refresh();
  },
  fit: (): void => (typeof fitted === "string" ? viewer.showFailure(fitted) : source.steer(fitted)),
  reset: (): void => source.steer(parts.camera),
};
const viewer: Viewer = new Viewer(source, {}, new AbortController().signal);
const sliders = createSliders(bindings, parts, (overrides) => {
  source.overrides = overrides;
  viewer.refresh();
});

const { width, height } = parts.canvas;
const pinned = element("div", { class: "nbp-pinned" }, viewer.element);
pinned.style.setProperty("--nbp-height", `min(${height}px, ${(100 * height) / width}vw)`);
document.querySelector("main")?.append(pinned, sliders);
viewer.setPlayback(playback);
