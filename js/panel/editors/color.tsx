import { colorHex, colorNumbers } from "../../player/color";
import { nameOf, type Row } from "../rows";
import { useStore } from "../store";
import { NumberField, Slider } from "./number";
import { replaced } from "./vector";

const ALPHA = { low: 0, high: 1, min: 0, max: 1 };

export function css([red, green, blue, alpha]: number[]): string {
  return `rgb(${255 * red} ${255 * green} ${255 * blue} / ${alpha})`;
}

/** The browser's picker for red, green and blue, and a slider for alpha. */
export function ColorEditor({ row }: { row: Row<number[]> }) {
  const store = useStore();
  const [color, name] = [store.value(row), nameOf(row)];
  const setAlpha = (alpha: number) => store.move([row, replaced(color, 3, alpha)]);
  return (
    <>
      <input
        class="nbp-swatch"
        type="color"
        aria-label={name}
        title={colorHex(color)}
        value={colorHex(color)}
        onInput={(event) => store.move([row, [...colorNumbers(event.currentTarget.value), color[3]]])}
        onChange={() => store.finish()}
      />
      <Slider
        names={[`${name} alpha`]}
        values={[color[3]]}
        scale={ALPHA}
        track={`linear-gradient(to right, ${[0, 1].map((alpha) => css(replaced(color, 3, alpha)))})`}
        onMove={([alpha]) => setAlpha(alpha)}
      />
      <NumberField name={`${name} alpha`} value={color[3]} scale={ALPHA} digits={3} onMove={setAlpha} />
    </>
  );
}
