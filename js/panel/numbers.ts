// Numbers as people type and read them, and as sliders span them.
import { clamp } from "../camera/vector";
import type { Scale } from "./rows";

const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const THOUSANDS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const CONTINENTAL = /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/;

/** One number. A comma is a decimal mark unless it separates thousands; where it could be either, this throws. */
function parseNumber(typed: string, whole: boolean): number {
  let text = typed.replace(/(\d)[_'\s](?=\d{3}\b)/g, "$1");
  const once = /^[^.,]*[.,]\d{3}$/.test(text);
  if (THOUSANDS.test(text)) {
    const [large, small] = [text.replaceAll(",", ""), text.replace(",", ".")];
    if (once && !whole) throw new Error(`${typed} could be ${large} or ${+small}. Type one of those.`);
    text = large;
  } else if (CONTINENTAL.test(text) && (whole || !once)) text = text.replaceAll(".", "");
  text = text.replace(",", ".");
  if (!PLAIN.test(text) || !Number.isFinite(+text)) throw new Error(`Type a number; got "${typed}".`);
  return +text;
}

/** The numbers in "4", "4 to 9", "4-9" or "-2, -1". */
export function parseNumbers(typed: string, whole = false): number[] {
  const text = typed.trim().replaceAll("\u2212", "-");
  const pair = /^(.*?[\d.])(?:\s*(?:to|\u2013|;)\s*|,\s+|-|\s+-\s+|\s+(?!\d{3}\b))(.+)$/.exec(text);
  try {
    return (pair ? pair.slice(1) : [text]).map((part) => parseNumber(part, whole));
  } catch (error) {
    throw pair ? new Error(`Type a number, or a range such as 4 to 9; got "${text}".`) : error;
  }
}

/** A number in few characters. It is "0" only if it is zero. */
export function written(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size >= 10 ** digits && size < 1e8) return `${Math.round(value)}`;
  const short = +value.toPrecision(digits);
  return size && (size < 1e-3 || size >= 1e8)
    ? (+value.toPrecision(2)).toExponential().replace("+", "")
    : `${short}`;
}

/** `value` without the digits that are finer than `grain`. */
export function rounded(value: number, grain: number): number {
  const digits = -Math.round(Math.log10(grain));
  return +(Math.round(value * 10 ** digits) / 10 ** digits).toFixed(clamp(digits, 0, 100)) + 0;
}

export function limited(scale: Scale, value: number): number {
  return clamp(scale.whole ? Math.round(value) : value, scale.min ?? -Infinity, scale.max ?? Infinity);
}

/** How far along a slider a value lies, from 0 to 1. */
export function fractionOf({ low, high, logarithmic }: Scale, value: number): number {
  const along = logarithmic
    ? Math.log(Math.max(value, low) / low) / Math.log(high / low)
    : (value - low) / (high - low);
  return clamp(along || 0, 0, 1);
}

/** The value at a fraction of a slider, with no more digits than a drag can mean. */
export function valueAt(scale: Scale, fraction: number): number {
  const { low, high, logarithmic } = scale;
  if (fraction <= 0 || fraction >= 1) return limited(scale, fraction <= 0 ? low : high);
  const value = logarithmic
    ? +(low * (high / low) ** fraction).toPrecision(2)
    : rounded(low + (high - low) * fraction, (high - low) / 400);
  return limited(scale, clamp(value, low, high));
}

/** The value after some presses of an arrow key. */
export function nudged(scale: Scale, value: number, presses: number): number {
  const grain = (scale.high - scale.low) / 100;
  const next = scale.logarithmic
    ? +(value * 1.15 ** presses).toPrecision(2)
    : rounded(value + presses * grain, grain / 4);
  return limited(scale, scale.whole && Math.round(next) === value ? value + Math.sign(presses) : next);
}

/** The next of 1, 2, 5, 10 and so on, or of their fractions. */
export function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return +(power * ([1, 1.5, 2, 3, 5, 8].find((digit) => digit * power >= size) ?? 10)).toPrecision(2);
}
