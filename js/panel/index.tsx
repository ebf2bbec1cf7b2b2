/*! Includes Preact, by Jason Miller and others. Its licence is in preact.LICENSE.txt. */
// The panel's anywidget module.
import type { Model } from "../widget/model";
import { KernelStore, type State } from "./kernel_store";
import { createPanel } from "./panel";
import { Toolbar } from "./toolbar";

export default () => ({
  initialize: () => () => {},

  render({ model, el }: { model: Model<State>; el: HTMLElement }) {
    const shown = new AbortController();
    const store = new KernelStore(model, shown.signal);
    const { bare } = store.setup;
    const panel = createPanel(
      store,
      bare ? null : (handles) => <Toolbar store={store}>{handles}</Toolbar>,
      shown.signal,
    );
    el.classList.add("nbp-panel-host");
    el.append(panel);
    return () => {
      shown.abort();
      panel.remove();
    };
  },
});
