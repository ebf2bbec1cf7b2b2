import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { element } from "../ui/dom";
import { Button, Icon, Menu, useFilePicker } from "./buttons";
import type { KernelStore } from "./kernel_store";

const SAVES = {
  json: "Effect file (.json)",
  html: "Web page (.html)",
  gif: "Animation (.gif)",
  mp4: "Video (.mp4)",
};
const COPIED_MS = 2000;

/** Copy a text that the kernel has yet to send. Browsers allow that only if it is asked for during the click. */
async function copy(text: Promise<string>): Promise<boolean> {
  try {
    const blob = text.then((code) => new Blob([code], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Pages served over plain HTTP have no navigator.clipboard.
    const code = await text;
    const onCopy = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", code);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", onCopy, true);
    const done = document.execCommand("copy");
    removeEventListener("copy", onCopy, true);
    return done;
  }
}

export function Toolbar({ store, children }: { store: KernelStore; children: ComponentChildren }) {
  const { history, notice, failure } = store.sheet;
  const [listing, setListing] = useState<{ code: string; copied: boolean; rows: string } | null>(null);
  const [justCopied, setJustCopied] = useState(false);
  const [saving, setSaving] = useState("");
  const [input, browse] = useFilePicker("Effect to open", ".json,.png,.plist,.pex", (file) =>
    store.upload(file),
  );
  const onShow = () => JSON.stringify([store.sheet.history, store.sheet.rows.map((row) => store.value(row))]);
  // The code shows until the next edit.
  useEffect(() => {
    if (listing && listing.rows !== onShow()) setListing(null);
  });

  const copyCode = async () => {
    const answer = store.ask({ do: "code" });
    const text = answer.then(({ code }) => code ?? Promise.reject(new Error("The kernel sent no code.")));
    const copied = await copy(text).catch(() => false);
    const { code } = await answer;
    if (!code) return;
    setListing({ code, copied, rows: onShow() });
    setJustCopied(copied);
    setTimeout(() => setJustCopied(false), COPIED_MS);
  };
  const save = async (suffix: string) => {
    setSaving(`Saving effect.${suffix}\u2026`);
    const { file } = await store.ask({ do: "save", value: suffix });
    setSaving("");
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file]));
    element("a", { href, download: `effect.${suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const adding = (action: "add" | "add_preset") => (value: string) => ({
    label: value.replaceAll("_", " "),
    run: () => store.run({ do: action, value }),
  });
  const layers = [
    ...store.setup.layers.map(adding("add")),
    "From a preset",
    ...store.setup.presets.map(adding("add_preset")),
  ];
  const files = [
    { label: "Open\u2026", run: browse },
    "Save as",
    ...Object.entries(SAVES).map(([suffix, label]) => ({ label, run: () => save(suffix) })),
  ];
  const step = (action: "undo" | "redo", name: string, keys: string) => (
    <Button
      name={name}
      tip={`${name} ${history[action] ?? ""} (${keys})`}
      icon={action}
      disabled={!history[action] && !store.waiting}
      onClick={() => store.run({ do: action })}
    />
  );
  const status =
    saving || (store.waiting && "Waiting for the kernel. Your edits are kept, and made when it is free.");
  return (
    <>
      <div class="nbp-toolbar">
        <Menu class="nbp-primary" name="Add a layer" icon="add" items={layers}>
          Add
        </Menu>
        {step("undo", "Undo", "Ctrl+Z")}
        {step("redo", "Redo", "Ctrl+Shift+Z")}
        <hr />
        {children}
        <Button
          name="Reseed"
          tip="Reseed: draw other random values"
          icon="dice"
          onClick={() => store.run({ do: "reseed" })}
        />
        <Button
          name="Reset"
          tip="Reset to the values at opening"
          icon="reset"
          onClick={() => store.run({ do: "reset" })}
        />
        <span class="nbp-spacer" />
        <Button
          name="Copy as code"
          tip="Copy the Python that rebuilds this effect"
          icon={justCopied ? "check" : "code"}
          onClick={copyCode}
        >
          <span class="nbp-roomy">{justCopied ? "Copied" : "Copy as code"}</span>
        </Button>
        <Menu name="File" tip="Open or save" items={files}>
          File
          <Icon name="down" />
        </Menu>
        {input}
      </div>
      {failure && (
        <div class="nbp-notice nbp-failure" role="alert">
          {failure}
        </div>
      )}
      {listing && (
        <div class="nbp-listing">
          <div>
            {listing.copied
              ? "Copied. Paste it into a cell."
              : "The browser did not allow copying. Copy it from here."}
            <Button name="Close the code" icon="close" onClick={() => setListing(null)} />
          </div>
          <pre>{listing.code}</pre>
        </div>
      )}
      {/* Below the rows, so that a notice never moves the slider that is being dragged. */}
      {(status || notice) && <output class="nbp-notice nbp-footer">{status || notice}</output>}
    </>
  );
}
