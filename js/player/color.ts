import { clamp } from "../camera/vector";

/** Red, green and blue from 0 to 1 for "#rrggbb", and no numbers for anything else. */
export function colorNumbers(hex: string): number[] {
  const channels = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(hex)?.slice(1) ?? [];
  return channels.map((channel) => Number.parseInt(channel, 16) / 255);
}

export function colorHex(numbers: number[]): string {
  const bytes = numbers.slice(0, 3).map((channel) => Math.round(255 * clamp(channel, 0, 1)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
