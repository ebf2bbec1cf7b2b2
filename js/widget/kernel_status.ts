// Tells the user when what they do is not reaching Python, and lets them save it even so.
import { element, setText } from "../ui/dom";
import type { Source } from "../ui/viewer";
import { type Backup, fileOnScreen } from "./backup";
import { listen, type Model, send } from "./model";

const PATIENCE_MS = 1500;
const REST_MS = 700;
const BUSY = "The kernel is busy or not answering, so Python has not seen your changes yet.";
const GONE = "The kernel has stopped, so changes no longer reach Python. Run the cell again to start anew.";

// ipywidgets gives this class to a widget with no kernel, and draws a broken link on it.
const DISCONNECTED = "jupyter-widgets-disconnected";
const STYLE = `
.${DISCONNECTED}:has(.nbp-viewer)::before, .${DISCONNECTED}:has(.nbp-viewer) .${DISCONNECTED}::before
  { display: none !important; }
.nbp-kernel:not([hidden]) { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; padding: 6px 8px;
  border-left: 3px solid var(--jp-warn-color1, #f0a030); background: var(--nbp-surface); }
.nbp-kernel[data-busy] { position: absolute; inset: 0 0 auto; z-index: 2; opacity: 0.94; }
.nbp-kernel span { flex: 1 1 200px; }
.nbp-kernel button { padding: 3px 10px; border: 1px solid var(--nbp-line); border-radius: 4px; background: none;
  color: inherit; font: inherit; cursor: pointer; }`;

/** A notice for the view in `host`. It is hidden while the kernel answers. */
export function kernelStatus(
  model: Model,
  source: Source,
  host: HTMLElement,
  signal: AbortSignal,
): HTMLElement {
  const text = element("span", { role: "status" });
  const save = element(
    "button",
    { type: "button", title: "A JSON file for nbp.load", hidden: "" },
    "Save effect",
  );
  const notice = element("div", { class: "nbp-kernel", hidden: "" }, text, save);
  let gone = false;
  let touched = false;
  let waiting: number | undefined;
  let resting: number | undefined;
  const say = (words: string) => {
    notice.hidden = !words;
    // It then lies over the picture, so that a slider below does not move while it is dragged.
    notice.toggleAttribute("data-busy", words === BUSY);
    setText(text, words);
  };
  const stopWaiting = () => {
    clearTimeout(waiting);
    waiting = undefined;
    say(gone ? GONE : "");
  };
  const lose = () => {
    gone = true;
    stopWaiting();
  };

  // Only a view that the user has touched has a look that its cell could not make again.
  const keepBackup = () => {
    clearTimeout(resting);
    if (touched) resting = setTimeout(() => send(model, { kind: "backup" }), REST_MS);
  };
  const touch = () => {
    if (touched) return;
    touched = true;
    keepBackup();
  };
  // Asking only when the user acts keeps a view silent while it plays.
  const ask = (event: Event) => {
    if (gone || waiting !== undefined || !event.composedPath().includes(outermostBox(host))) return;
    waiting = setTimeout(() => say(BUSY), PATIENCE_MS);
    try {
      model.send({ kind: "ping" });
    } catch {
      lose();
    }
    touch();
  };
  const onAnswer = ({ pong, backup }: { pong?: boolean; backup?: Backup | null }) => {
    if (pong) stopWaiting();
    if (backup === undefined) return;
    save.hidden = !backup;
    save.onclick = backup && (() => download(fileOnScreen(backup, source)));
  };
  for (const type of ["pointerdown", "keydown"])
    window.addEventListener(type, ask, { capture: true, signal });
  listen(model, "msg:custom", onAnswer, signal);
  listen(model, "change:_applied", touch, signal); // An edit in a panel, wherever the host has put that.
  listen(model, "change:_revision", keepBackup, signal);
  signal.addEventListener("abort", () => [waiting, resting].map(clearTimeout));
  whenKernelEnds(model, host, lose, signal);
  return element("div", { style: "position: relative" }, element("style", {}, STYLE), notice);
}

function whenKernelEnds(model: Model, host: HTMLElement, lose: () => void, signal: AbortSignal): void {
  // A view that was restored from a notebook's saved widget state never had one.
  if (host.classList.contains(DISCONNECTED)) lose();
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return;
  const check = () => (kernel.isDisposed || /restarting|dead/.test(kernel.status)) && lose();
  for (const event of [kernel.statusChanged, kernel.disposed]) {
    event.connect(check);
    signal.addEventListener("abort", () => event.disconnect(check));
  }
}

/** The view together with any sliders or panel that an ipywidgets box puts beside it. */
function outermostBox(node: Element): Element {
  const box = node.parentElement?.closest(".widget-box");
  return box ? outermostBox(box) : node;
}

function download(json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  element("a", { href, download: "effect.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
