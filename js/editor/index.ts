/*! Includes CodeMirror and Lezer, by Marijn Haverbeke and others. Their licence is in editor.LICENSE.txt. */
import { guardKeys } from "../ui/guard";
import { ifConnected, listen, type Model } from "../widget/model";
import { Pane } from "./pane";
import { STAGES, type State } from "./state";

const PAUSE_MS = 350;

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function render({ model, el }: { model: Model<State>; el: HTMLElement }): () => void {
  const ended = new AbortController();
  const on = (key: keyof State, callback: () => void) =>
    listen(model, `change:${key}`, callback, ended.signal);
  const save = (change: Partial<State>) => {
    for (const [key, value] of Object.entries(change)) model.set(key as keyof State, value);
    ifConnected(() => model.save_changes());
  };

  // Text goes to the kernel when the typing pauses.
  let timer: number | undefined;
  const flush = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    save({ vertex: panes.vertex.text, fragment: panes.fragment.text });
  };
  const typed = () => {
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  };
  const folded = model.get("_folded");
  const panes = { vertex: new Pane("vertex", folded, typed), fragment: new Pane("fragment", folded, typed) };

  const tabs = STAGES.map((stage) => {
    const tab = make("button", "nbp-stage-tab", `${stage[0].toUpperCase()}${stage.slice(1)}`);
    tab.addEventListener("click", () => save({ stage }));
    return tab;
  });
  const chooser = make("select", "nbp-layer");
  chooser.ariaLabel = "Layer";
  chooser.addEventListener("change", () => {
    flush();
    save({ chosen: chooser.selectedIndex });
  });
  const restore = make("button", "nbp-restore", "Restore");
  restore.title = "Go back to the original shaders. Undo in the editor brings your text back.";
  restore.addEventListener("click", () => {
    flush();
    save({ _restores: model.get("_restores") + 1 });
  });
  const status = make("button", "nbp-verdict");
  status.ariaLive = "polite";
  status.addEventListener("click", () => {
    const [{ stage, line }] = model.get("problems");
    save({ stage });
    panes[stage].goTo(line);
  });

  function show(): void {
    const [problems, edited, layers] = [model.get("problems"), model.get("edited"), model.get("layers")];
    STAGES.forEach((stage, i) => {
      const active = stage === model.get("stage");
      tabs[i].ariaPressed = String(active);
      tabs[i].dataset.state = problems.some((p) => p.stage === stage)
        ? "faulty"
        : edited.includes(stage)
          ? "edited"
          : "";
      panes[stage].view.dom.toggleAttribute("data-away", !active);
      // Until the kernel sends the layer that was picked, typing would put this text into that layer.
      panes[stage].view.dom.inert = model.get("chosen") !== model.get("_opened");
    });
    chooser.replaceChildren(...layers.map((title) => make("option", "", title)));
    chooser.selectedIndex = model.get("chosen");
    chooser.hidden = layers.length < 2;
    restore.disabled = !edited.length;
    status.disabled = !problems.length;
    const [first] = problems;
    status.textContent = first
      ? `Not running. ${first.line ? `Line ${first.line} of the` : "The"} ${first.stage} shader: ${first.message}`
      : edited.length
        ? "Your edit is running."
        : "This is the GLSL that runs. Edit it, and the picture follows.";
  }

  // Another layer's text starts a new history, or Undo would carry one layer's shader into the next.
  let opened: number | null = null;
  function follow(): void {
    const fresh = opened !== model.get("_opened");
    opened = model.get("_opened");
    for (const stage of STAGES) {
      if (fresh) panes[stage].open(model.get(stage));
      else if (timer === undefined) panes[stage].replace(model.get(stage));
      panes[stage].mark(model.get("problems"));
    }
    show();
  }

  const bar = make("div", "nbp-code-bar");
  bar.append(...tabs, chooser, restore);
  const frame = make("div", "nbp-code-frame");
  frame.append(bar, panes.vertex.view.dom, panes.fragment.view.dom, status);
  guardKeys(frame);
  frame.addEventListener("focusout", flush);
  el.append(frame);

  for (const key of [...STAGES, "problems", "_opened"] as const) on(key, follow);
  for (const key of ["stage", "layers", "chosen", "edited"] as const) on(key, show);
  follow();
  return () => {
    flush();
    ended.abort();
    for (const stage of STAGES) panes[stage].view.destroy();
  };
}

export default { render };
