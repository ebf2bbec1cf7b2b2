import type { DrawList } from "../drawlist";
import type { Shot } from "../player/shot";
import { snapshot } from "../player/snapshot";
import { element } from "./dom";

export function downloadPicture(list: DrawList, shot: Shot): void {
  const { width, height, time } = shot;
  const pixels = new Uint8ClampedArray(snapshot(list, shot).pixels.buffer);
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  element("a", { href: canvas.toDataURL("image/png"), download: `frame-${time.toFixed(3)}s.png` }).click();
}
