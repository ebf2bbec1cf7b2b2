import type { DrawList } from "../drawlist";
import { rendererName, sharedGpu } from "../gl/context";
import type { FrameParams } from "./frame_params";
import { Player } from "./player";

/** One picture as RGBA bytes, top row first. It needs no view, and disturbs none. */
export function snapshot(
  list: DrawList,
  frame: FrameParams,
): { pixels: Uint8Array<ArrayBuffer>; renderer: string } {
  const gpu = sharedGpu();
  if (!gpu) throw new Error("This browser has no WebGL.");
  const player = new Player(gpu);
  try {
    player.load(list);
    const pixels = player.read(frame);
    if (gpu.gl.isContextLost()) throw new Error("The browser lost its WebGL context while drawing.");
    return { pixels, renderer: rendererName(gpu.gl) };
  } finally {
    player.release();
  }
}
