import { useState } from "preact/hooks";
import { Button, useFilePicker } from "../buttons";
import { nameOf, type Row } from "../rows";
import { useStore } from "../store";

export function FlagEditor({ row }: { row: Row<boolean> }) {
  const store = useStore();
  const on = store.value(row);
  return (
    <button
      type="button"
      class="nbp-switch"
      role="switch"
      aria-label={nameOf(row)}
      aria-checked={on}
      onClick={() => store.set([row, !on])}
    />
  );
}

/** A formula. It applies with Enter or when the focus leaves it, and one that is refused stays to be corrected. */
export function TextEditor({ row }: { row: Row<string> }) {
  const store = useStore();
  const [draft, setDraft] = useState<string | null>(null);
  const sent = store.value(row);
  const text = draft ?? (sent === row.value ? (row.typed ?? sent) : sent);
  const commit = () => {
    if (draft !== null) store.set([row, draft]);
    setDraft(null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // Statements take several lines, so there Enter starts a new one.
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || !/[;{\n]/.test(text))) {
      event.preventDefault();
      commit();
    } else if (event.key === "Escape") {
      setDraft(null);
      if (row.error) store.set([row, row.value]);
    } else if (draft !== null && event.key.toLowerCase() === "z") event.stopPropagation();
  };
  return (
    <textarea
      class="nbp-wide nbp-source"
      aria-label={nameOf(row)}
      aria-invalid={!!row.error}
      spellcheck={false}
      autocapitalize="off"
      rows={Math.min(
        8,
        text.split("\n").reduce((lines, line) => lines + Math.ceil((line.length + 1) / 44), 0),
      )}
      value={text}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}

export function SummaryEditor({ row }: { row: Row<string> }) {
  return <span class="nbp-summary">{row.value}</span>;
}

/** Each child's name, which turns the panel to it. */
export function ChildrenEditor({ row }: { row: Row<number[]> }) {
  const store = useStore();
  const titleOf = (id: number) => store.sheet.tree.find((branch) => branch.id === id)?.title;
  return (
    <div class="nbp-chips">
      {row.value.map((node) => (
        <Button
          key={node}
          class="nbp-chip"
          name={`Edit ${titleOf(node)}`}
          onClick={() => store.run({ do: "select", node })}
        >
          <span>{titleOf(node)}</span>
        </Button>
      ))}
    </div>
  );
}

/** Thumbnails of the built-in sprites and of every image so far. An image may be dropped on them. */
export function TextureEditor({ row }: { row: Row<string | number | null> }) {
  const store = useStore();
  const [over, setOver] = useState(false);
  const [input, browse] = useFilePicker(`Image for ${nameOf(row)}`, "image/*", (file) =>
    store.upload(file, row),
  );
  const chosen = store.value(row);
  const onDrag = (event: DragEvent) => {
    event.preventDefault();
    // JupyterLab would attach a dropped file to the notebook.
    event.stopPropagation();
    setOver(event.type === "dragover");
    const file = event.type === "drop" && event.dataTransfer?.files[0];
    if (file) store.upload(file, row);
  };
  const tile = (choice: string | number, name: string, url?: string) => (
    <Button
      key={choice}
      class="nbp-tile"
      name={name}
      pressed={choice === chosen}
      onClick={() => store.set([row, choice])}
    >
      {url ? <img src={url} alt="" /> : <i data-sprite={choice} />}
    </Button>
  );
  return (
    <fieldset
      class="nbp-textures"
      aria-label={nameOf(row)}
      data-over={over || undefined}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {row.sprites.map((name) => tile(name, name))}
      {store.sheet.images.map(({ name, url }, index) => tile(index, name, url))}
      <Button
        class="nbp-tile nbp-upload"
        name="Upload an image"
        tip="Upload an image, or drop one here"
        icon="upload"
        onClick={browse}
      />
      {input}
      {typeof chosen === "number" && <small>{store.sheet.images[chosen]?.name}</small>}
    </fieldset>
  );
}
