// The rows of one tab.
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Icon, Menu } from "./buttons";
import { ColorEditor } from "./editors/color";
import { CurveEditor, GradientEditor, type KeysProps, TrackEditor } from "./editors/keys";
import { Complain, NumberEditor, RangeEditor } from "./editors/number";
import { ChildrenEditor, FlagEditor, SummaryEditor, TextEditor, TextureEditor } from "./editors/simple";
import { DirectionEditor, VectorEditor } from "./editors/vector";
import { keyOf, nameOf, type Row } from "./rows";
import { useStore } from "./store";

type Choosing = Omit<KeysProps<never>, "row">;

/** By the names that `editor_for` in notebook_particles/widget/panel/rows.py gives. */
const EDITORS = {
  number: NumberEditor,
  range: RangeEditor,
  vector: VectorEditor,
  direction: DirectionEditor,
  color: ColorEditor,
  flag: FlagEditor,
  texture: TextureEditor,
  summary: SummaryEditor,
  children: ChildrenEditor,
} as unknown as Record<string, ComponentType<{ row: Row }> | undefined>;
/** These take the panel's whole width, under the row's menu. */
const WIDE_EDITORS = {
  curve: CurveEditor,
  gradient: GradientEditor,
  track: TrackEditor,
  text: TextEditor,
} as unknown as Record<string, ComponentType<{ row: Row } & Choosing> | undefined>;

export function Page({ rows }: { rows: Row[] }) {
  const [choices, setChoices] = useState<Record<string, number>>({});
  const chosenIn = (curve: Row) =>
    Math.min(choices[keyOf(curve)] ?? 0, (curve.value as unknown[]).length - 1);
  const curves = rows.filter((row) => row.axis);
  const isOtherKey = (row: Row) =>
    curves.some((curve) => {
      const index = row.address[curve.address.length + 1];
      const isKey = ["values", curve.axis.part].some((part) =>
        keyOf(row).startsWith(`${keyOf(curve)}/${part}/`),
      );
      return isKey && index !== chosenIn(curve);
    });
  return (
    <div class="nbp-page">
      {rows
        .filter((row) => !isOtherKey(row))
        .map((row) => (
          <Line
            key={keyOf(row)}
            row={row}
            chosen={row.axis ? chosenIn(row) : 0}
            choose={(index) => setChoices((old) => ({ ...old, [keyOf(row)]: index }))}
          />
        ))}
    </div>
  );
}

function Line({ row, ...choosing }: { row: Row } & Choosing) {
  const store = useStore();
  const [complaint, complain] = useState("");
  useEffect(() => complain(""), [`${store.value(row)}`]);
  const [Editor, Wide, name] = [EDITORS[row.editor], WIDE_EDITORS[row.editor], nameOf(row)];
  const isItem = row.removable && row.editor === "menu";
  const error = complaint || row.error;
  return (
    <Complain.Provider value={complain}>
      <div
        class="nbp-row"
        data-editor={row.editor}
        data-depth={row.depth}
        data-item={isItem || undefined}
        style={{ "--nbp-depth": row.depth }}
      >
        <div
          class="nbp-label"
          title={row.locked ?? row.help}
          data-code={row.address.some(isCode) || undefined}
        >
          <span>{row.label}</span> {row.unit && <small>{row.unit}</small>}
          {row.revertible && (
            <Button
              class="nbp-revert"
              name={`Revert ${name}`}
              tip="Back to the default"
              icon="reset"
              onClick={() => store.on(row, "revert")}
            />
          )}
        </div>
        <div class="nbp-editor">
          {Editor ? <Editor row={row} /> : row.editor !== "text" && <Kinds row={row} />}
          {row.growable && (
            <Button
              name={`Add to ${name}`}
              tip="Add another"
              icon="add"
              onClick={() => store.on(row, "grow")}
            />
          )}
          {row.removable && (
            <Button
              name={`Remove ${name}`}
              tip="Remove"
              icon="close"
              onClick={() => store.on(row, "remove")}
            />
          )}
        </div>
        {Editor && row.kinds.length > 1 && <Kinds row={row} compact />}
        {Wide && <Wide row={row} {...choosing} />}
        {error && (
          <div class="nbp-error" role="alert">
            {error}
          </div>
        )}
      </div>
    </Complain.Provider>
  );
}

/** Names inside these are shown as they are typed. */
function isCode(step: string | number, index: number, address: unknown[]): boolean {
  return index < address.length - 1 && ["parameters", "uniforms", "attributes"].includes(`${step}`);
}

/** The menu of kinds. A few plain choices lie side by side instead. */
function Kinds({ row, compact }: { row: Row; compact?: boolean }) {
  const store = useStore();
  const { kind, kinds } = row;
  const pick = (label: string) => () => store.on(row, "switch", label);
  const adds = kind.endsWith("\u2026");
  if (!kinds.some((other) => other !== kind)) return <span class="nbp-summary">{adds ? "" : kind}</span>;
  if (row.option && kinds.length <= 3 && kinds.join("").length < 20) {
    return (
      <div class="nbp-segments">
        {kinds.map((label) => (
          <Button
            key={label}
            name={`${nameOf(row)} ${label}`}
            tip={row.help}
            pressed={label === kind}
            onClick={pick(label)}
          >
            <span>{label}</span>
          </Button>
        ))}
      </div>
    );
  }
  const items = kinds.map((label) => ({
    label,
    run: pick(label),
    checked: adds ? undefined : label === kind,
  }));
  const name = adds ? `Add ${nameOf(row)}` : `Kind of ${nameOf(row)}`;
  if (compact)
    return <Menu class="nbp-kind" name={name} tip={`Kind of value: ${kind}`} icon="down" items={items} />;
  return (
    <Menu
      class={adds ? "nbp-select nbp-adds" : "nbp-select"}
      name={name}
      icon={adds ? "add" : undefined}
      items={items}
    >
      <span>{adds ? "add" : kind}</span>
      {!adds && <Icon name="down" />}
    </Menu>
  );
}
