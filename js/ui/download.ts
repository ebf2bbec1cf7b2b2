import type { DrawList } from "../drawlist";
import type { FrameParams } from "../player/frame_params";
import { snapshot } from "../player/snapshot";
import { element } from "./dom";

export function downloadPicture(list: DrawList, frame: FrameParams): void {
  const { width, height, time } = frame;
  const pixels = new Uint8ClampedArray(snapshot(list, frame).pixels.buffer);
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  element("a", { href: canvas.toDataURL("image/png"), download: `frame-${time.toFixed(3)}s.png` }).click();
}
