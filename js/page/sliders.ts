import type { Parts } from "../drawlist";
import { colorHex, colorNumbers } from "../player/color";
import type { Override } from "../player/frame_params";
import { element } from "../ui/dom";

type Span = [min: number, max: number];

/** One entry of notebook_particles.compile.bindings, with what widget/page.py adds. */
export interface Binding {
  layer: string;
  label: string;
  unit: string;
  kind: "scalar" | "vector" | "color";
  group: string;
  uniforms: string[];
  /** One for each axis. */
  spans: Span[];
  resizes: boolean;
}

/** Writes over some of a uniform's numbers. */
type Write = (binding: Binding, uniform: string, offset: number, numbers: number[]) => void;

/** A panel of sliders. `onChange` gets every override so far. */
export function createSliders(
  bindings: Binding[],
  parts: Parts,
  onChange: (overrides: Override[]) => void,
): HTMLElement {
  const overrides = new Map<string, Override>();
  const write: Write = ({ group, resizes }, uniform, offset, numbers) => {
    overrides.set(`${group} ${uniform} ${offset}`, { group, uniform, offset, numbers, resizes });
    onChange([...overrides.values()]);
  };

  const layers = [...new Set(bindings.map(({ layer }) => layer))].map((layer, index) => {
    const own = bindings.filter((binding) => binding.layer === layer);
    const rows = own.flatMap((binding) => rowsOf(binding, parts, write));
    return element("details", index ? {} : { open: "" }, element("summary", {}, layer), ...rows);
  });
  const form = element(
    "form",
    { class: "nbp-sliders" },
    ...layers,
    element("button", { type: "reset" }, "Reset"),
  );
  form.hidden = !bindings.length;
  form.onreset = () => {
    overrides.clear();
    onChange([]);
  };
  return form;
}

function rowsOf(binding: Binding, parts: Parts, write: Write): HTMLElement[] {
  const { label, kind, uniforms } = binding;
  const current = parts[`uniforms:${binding.group}`];
  const ends = uniforms.length === 2 ? [" from", " to"] : [""];
  if (kind === "color") {
    return uniforms.map((uniform, end) => {
      const input = element("input", { type: "color", value: colorHex(current[uniform]) });
      input.oninput = () => write(binding, uniform, 0, colorNumbers(input.value));
      return row(label + ends[end], input);
    });
  }
  return (kind === "vector" ? [" x", " y", " z"].slice(0, binding.spans.length) : [""]).flatMap(
    (axis, offset) =>
      uniforms.map((uniform, end) =>
        sliderRow(
          label + axis + ends[end],
          binding.unit,
          binding.spans[offset],
          current[uniform][offset],
          (value) => write(binding, uniform, offset, [value]),
        ),
      ),
  );
}

function sliderRow(
  label: string,
  unit: string,
  [min, max]: Span,
  value: number,
  write: (value: number) => void,
) {
  const input = element("input", { type: "range", min, max, step: "any", value });
  const reading = () => `${+input.valueAsNumber.toPrecision(3)} ${unit}`;
  const output = element("output", {}, reading());
  input.oninput = () => {
    output.value = reading();
    write(input.valueAsNumber);
  };
  return row(label, input, output);
}

function row(label: string, input: HTMLInputElement, ...rest: HTMLElement[]): HTMLElement {
  input.setAttribute("aria-label", label);
  return element("label", {}, element("span", {}, label), input, ...rest);
}
