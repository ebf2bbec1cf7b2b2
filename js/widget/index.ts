// The anywidget module.
import type { Viewer } from "../ui/viewer";
import { answerCapture } from "./capture";
import { listen, type Model, send } from "./model";
import { createViewer } from "./view";

const UNSEEN_MS = 5000;

function createWidget() {
  const viewers = new Set<Viewer>();
  let unseen: number | undefined;
  const lifetime = new AbortController();
  const watchForNeglect = (model: Model) => {
    clearTimeout(unseen);
    if (viewers.size || lifetime.signal.aborted || !model.get("_disposable")) return;
    unseen = setTimeout(() => send(model, { kind: "unseen" }), UNSEEN_MS);
  };

  return {
    initialize({ model }: { model: Model }) {
      listen(model, "change:_capture", () => queueMicrotask(() => answerCapture(model)), lifetime.signal);
      // Not at once: anywidget gives up on a module that takes two seconds to start.
      if (model.get("_capture")) setTimeout(() => answerCapture(model));
      watchForNeglect(model);
      return () => {
        lifetime.abort();
        clearTimeout(unseen);
      };
    },

    render({ model, el }: { model: Model; el: HTMLElement }) {
      const shown = new AbortController();
      const viewer = createViewer(model, el, shown.signal);
      const { element } = viewer;
      // When the still is added to an output, JupyterLab renders it anew and abandons the old viewer.
      for (const earlier of viewers) earlier.handOverTo(viewer);
      el.classList.add("nbp-host");
      el.append(element);
      viewers.add(viewer);
      watchForNeglect(model);
      return () => {
        shown.abort();
        element.remove();
        viewers.delete(viewer);
        watchForNeglect(model);
      };
    },
  };
}

// anywidget evaluates this module once per widget. All of them use the first copy, and so share its GL
// context and animation loop. The build replaces the placeholder, which keeps different versions apart.
const page = globalThis as Record<symbol, typeof createWidget | undefined>;
const key = Symbol.for("notebook-particles BUNDLE_HASH");
page[key] ??= createWidget;

export default page[key];
