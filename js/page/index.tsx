/*! Includes Preact, (c) Jason Miller, under the MIT licence. */
// The script of an exported page. notebook_particles/widget/page.py writes the data that it reads.
import type { Camera, Parts } from "../drawlist";
import { Button } from "../panel/buttons";
import { createPanel } from "../panel/panel";
import { element } from "../ui/dom";
import { type Playback, Viewer } from "../ui/viewer";
import { notify } from "../widget/channel";
import { type PagePanel, PageStore } from "./page_store";

interface PageData {
  parts: Parts;
  /** In base 64. */
  blobs: Record<string, string>;
  panel: PagePanel | null;
  /** The fitted camera, or why there is none. */
  fitted: Camera | string;
  playback: Partial<Playback>;
}

function decode(base64: string): Uint8Array {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

const data = document.getElementById("effect") as HTMLElement;
const { parts, blobs, panel, fitted, playback }: PageData = JSON.parse(data.textContent as string);

const store = new PageStore(panel ?? { tree: [], rows: [[]] });
const { channel } = store;

const source = {
  list: { parts, blobs: Object.fromEntries(Object.entries(blobs).map(([key, text]) => [key, decode(text)])) },
  camera: parts.camera,
  get overrides() {
    return [...channel.previews.values()];
  },
  steer(camera: Camera) {
    source.camera = camera;
    viewer.refresh();
  },
  show(camera: Camera) {
    channel.camera = camera;
    notify(channel.follow);
  },
  fit: (): void => (typeof fitted === "string" ? viewer.showFailure(fitted) : source.steer(fitted)),
  reset: (): void => source.steer(parts.camera),
};
const { signal } = new AbortController();
const viewer: Viewer = new Viewer(source, {}, signal);
channel.redraw.add(() => viewer.refresh());

const tools: Parameters<typeof createPanel>[1] = (handles) => (
  <div class="nbp-toolbar">
    {handles}
    <span class="nbp-spacer" />
    <Button
      name="Reset"
      tip="Back to the saved values"
      icon="reset"
      onClick={() => store.run({ do: "reset" })}
    >
      Reset
    </Button>
  </div>
);

const { width, height } = parts.canvas;
const pinned = element("div", { class: "nbp-pinned" }, viewer.element);
pinned.style.setProperty("--nbp-height", `min(${height}px, ${(100 * height) / width}vw)`);
document
  .querySelector("main")
  ?.append(pinned, ...(panel?.rows.flat().length ? [createPanel(store, tools, signal)] : []));
viewer.setPlayback(playback);
