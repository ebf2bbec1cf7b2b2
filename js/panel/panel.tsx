import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import { element } from "../ui/dom";
import { guardKeys } from "../ui/guard";
import { Button } from "./buttons";
import { Handles } from "./handles/handles";
import { arrow, focus } from "./input";
import { Page } from "./page";
import { type Store, StoreContext } from "./store";
import { Tree } from "./tree";

/** Draws the buttons above the tree, around the one that shows and hides the handles. Without it, only rows show. */
type Tools = (handlesButton: ComponentChildren) => ComponentChildren;

/** The panel's element. It follows the store until `signal` aborts. */
export function createPanel(store: Store, tools: Tools | null, signal: AbortSignal): HTMLElement {
  const root = element("div", { class: tools ? "nbp-panel" : "nbp-panel nbp-bare" });
  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    store.run({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
  });
  guardKeys(root);
  keepFocus(root, signal);
  render(<Panel {...{ store, tools, root }} />, root);
  signal.addEventListener("abort", () => render(null, root));
  return root;
}

/** When the focused control is removed, the focus would fall to the page, and the next key to the notebook. */
function keepFocus(root: HTMLElement, signal: AbortSignal): void {
  let last: Element | null = null;
  root.addEventListener("focusin", (event) => {
    last = event.target as Element;
  });
  const removals = new MutationObserver(() => {
    if (!last || last.isConnected) return;
    const inTree = last.closest(".nbp-branch") && root.querySelector(".nbp-branch[aria-selected=true]");
    last = null;
    if (document.activeElement === document.body) focus(inTree || root);
  });
  removals.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => removals.disconnect());
}

function Panel({ store, tools, root }: { store: Store; tools: Tools | null; root: HTMLElement }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const { tree, layer, rows, turn } = store.sheet;
  const [wanted, setWanted] = useState("");
  const [handles, setHandles] = useState(store.live);
  useLayoutEffect(() => {
    store.listeners.add(redraw);
    return () => store.listeners.delete(redraw);
  }, [store]);
  useLayoutEffect(() => setWanted(turn?.group ?? ""), [turn?.id]);
  // A drag redraws the rows many times a second, and the tree may be long.
  const layers = useMemo(() => <Tree {...{ tree, layer }} />, [tree, layer]);

  const groups = [...new Set(rows.map((row) => row.group))];
  const group = groups.includes(wanted) ? wanted : groups[0];
  const onTabKey = (event: KeyboardEvent) => {
    const next = (groups.indexOf(group) + Math.sign(arrow(event)?.[0] ?? 0) + groups.length) % groups.length;
    if (groups[next] === group) return;
    setWanted(groups[next]);
    focus((event.currentTarget as Element).children[next]);
  };
  return (
    <StoreContext.Provider value={store}>
      {tools && (
        <>
          {tools(
            <Button
              name="Handles"
              tip="Show handles in the picture"
              icon="handles"
              pressed={handles}
              onClick={() => setHandles(!handles)}
            />,
          )}
          {(store.live || tree.length > 1) && layers}
          <div class="nbp-tabs" role="tablist" onKeyDown={onTabKey}>
            {groups.map((name) => (
              <button
                key={name}
                type="button"
                role="tab"
                aria-selected={name === group}
                tabIndex={name === group ? 0 : -1}
                onClick={() => setWanted(name)}
              >
                {name}
              </button>
            ))}
          </div>
          {handles && <Handles store={store} panel={root} />}
        </>
      )}
      {group && <Page key={group} rows={rows.filter((row) => row.group === group)} />}
    </StoreContext.Provider>
  );
}
