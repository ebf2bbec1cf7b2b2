import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Icon, type Item, Menu } from "./buttons";
import { arrow, drag, focus } from "./input";
import type { Branch } from "./rows";
import { type Command, useStore } from "./store";

/** The places in the tree of the layer at `index` and of those that it can swap with. */
function siblingsOf(tree: Branch[], index: number): number[] {
  const { depth, slot } = tree[index];
  let first = index;
  while (first > 0 && tree[first - 1].depth >= depth) first--;
  const found = [];
  for (let i = first; i < tree.length && tree[i].depth >= depth; i++) {
    if (tree[i].depth === depth && tree[i].slot === slot) found.push(i);
  }
  return found;
}

/** The layers in the order that they are drawn, each above its children. */
export function Tree({ tree, layer }: { tree: Branch[]; layer: number | null }) {
  const store = useStore();
  const ref = useRef<HTMLDivElement>(null);
  const [renaming, setRenaming] = useState<number | null>(null);
  const [drop, setDrop] = useState<{ index: number; side: string } | null>(null);
  const shownRoots = tree.filter((branch) => !branch.depth && branch.visible);
  const roots = tree.filter((branch) => !branch.depth).length;

  useLayoutEffect(() => {
    const list = ref.current as HTMLElement;
    const item = list.querySelector<HTMLElement>("[aria-selected=true]");
    if (!item) return;
    // Not scrollIntoView, which would scroll the notebook too.
    const bottom = item.offsetTop + item.offsetHeight - list.clientHeight + 3;
    list.scrollTop = Math.max(Math.min(list.scrollTop, item.offsetTop - 3), bottom);
  }, [layer]);

  const line = (branch: Branch, index: number) => {
    const { id, title, depth, slot, visible } = branch;
    const run = (action: Command["do"], value?: unknown) => store.run({ do: action, node: id, value });
    const selected = id === layer;
    const alone = roots > 1 && shownRoots.length === 1 && shownRoots[0] === branch;
    const commands: Item[] = [
      { label: "Rename", keys: "F2", run: () => setRenaming(index) },
      { label: "Duplicate", keys: "Ctrl+D", run: () => run("duplicate") },
      { label: "Move up", keys: "Alt+\u2191", run: () => run("move", -1) },
      { label: "Move down", keys: "Alt+\u2193", run: () => run("move", 1) },
      { label: "Delete", keys: "Del", run: () => run("delete") },
    ];
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.target !== event.currentTarget) return;
      const next = index - Math.sign(arrow(event)?.[1] ?? 0);
      const { key, altKey, ctrlKey, metaKey } = event;
      if (next !== index && tree[next]) {
        focus(ref.current?.children[next]);
        return store.run({ do: "select", node: tree[next].id });
      }
      if (!store.live) return;
      if (key === "F2" || (key === "Enter" && !event.shiftKey)) setRenaming(index);
      else if (key === "Delete" || key === "Backspace") run("delete");
      else if (key === " ") run("show", !visible);
      else if (key === "d" && (ctrlKey || metaKey)) run("duplicate");
      else if (altKey && (key === "ArrowUp" || key === "ArrowDown")) run("move", key === "ArrowUp" ? -1 : 1);
      else return;
      event.preventDefault();
    };
    const onPointerDown = (press: PointerEvent) => {
      // A finger scrolls the list, and reorders through the menu.
      if (!store.live || press.pointerType === "touch" || (press.target as Element).closest("button, input"))
        return;
      const siblings = siblingsOf(tree, index);
      let by = 0;
      const follow = ({ clientY }: PointerEvent) => {
        const above = siblings.filter(
          (i) => (ref.current?.children[i].getBoundingClientRect().top ?? 0) < clientY,
        );
        const place = Math.max(above.length - 1, 0);
        by = place - siblings.indexOf(index);
        setDrop(by ? { index: siblings[place], side: by < 0 ? "before" : "after" } : null);
      };
      focus(press.currentTarget as Element);
      drag(press, follow, (cancelled) => {
        setDrop(null);
        if (by && !cancelled) run("move", by);
      });
    };
    return (
      <div
        key={`${id} ${tree.findIndex((other) => other.id === id) === index || index}`}
        class="nbp-branch"
        role="treeitem"
        tabIndex={selected ? 0 : -1}
        aria-label={title}
        aria-level={depth + 1}
        aria-selected={selected}
        data-hidden={!visible || undefined}
        data-drop={drop?.index === index ? drop.side : undefined}
        style={{ "--nbp-depth": Math.max(depth - 1, 0) }}
        onClick={() => selected || run("select")}
        onDblClick={(event) =>
          store.live && !(event.target as Element).closest("button") && setRenaming(index)
        }
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
      >
        {depth > 0 && <Icon name="child" />}
        {renaming === index ? (
          <Rename
            title={title}
            done={(name) => {
              setRenaming(null);
              if (name !== title) run("rename", name);
            }}
          />
        ) : (
          <span class="nbp-title">
            {title} {slot !== title && <small>{slot}</small>}
          </span>
        )}
        {store.live && selected && (
          <Menu
            name={`More for ${title}`}
            tip="Rename, duplicate, move or delete"
            icon="more"
            items={commands}
          />
        )}
        {store.live && (selected || alone) && !depth && roots > 1 && (
          <Button
            name={`Solo ${title}`}
            tip="Show only this layer"
            icon="solo"
            pressed={alone}
            onClick={() => run("solo")}
          />
        )}
        {store.live && (
          <Button
            name={`${visible ? "Hide" : "Show"} ${title}`}
            icon={visible ? "shown" : "hidden"}
            onClick={() => run("show", !visible)}
          />
        )}
      </div>
    );
  };
  return (
    <div ref={ref} class="nbp-tree" role="tree" aria-label="Layers">
      {tree.map(line)}
      {!tree.length && <div class="nbp-empty">No layers yet. Press Add for an emitter or a preset.</div>}
    </div>
  );
}

function Rename({ title, done }: { title: string; done(name: string): void }) {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const input = ref.current as HTMLInputElement;
    input.value = title;
    focus(input);
    input.select();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    const input = event.currentTarget as HTMLInputElement;
    if (event.key === "Escape") input.value = title;
    if (event.key === "Enter" || event.key === "Escape") focus(input.parentElement);
    if (event.key.toLowerCase() === "z") event.stopPropagation();
  };
  return (
    <input
      ref={ref}
      type="text"
      class="nbp-name"
      aria-label="Name"
      onBlur={(event) => done(event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}
