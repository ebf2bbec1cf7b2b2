// The canvas behind the shared context, and how its picture gets to a view's own.
import type { GL } from "./context";

export function openContext(): GL | null {
  const options: WebGLContextAttributes = { antialias: false, depth: false };
  // The element comes first: in Chromium, only an element obeys the setting that turns WebGL off.
  const onElement = document.createElement("canvas").getContext("webgl", options);
  if (!onElement || !globalThis.OffscreenCanvas) return onElement;
  // Safari 16 has offscreen canvases, but no WebGL on them.
  return new OffscreenCanvas(1, 1).getContext("webgl", options) ?? onElement;
}

/** Assigning a size clears a canvas and allocates anew, even if it is the size that it has. */
export function resize(canvas: HTMLCanvasElement | OffscreenCanvas, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export function blit({ canvas }: GL, destination: HTMLCanvasElement): void {
  resize(destination, canvas.width, canvas.height);
  if (canvas instanceof HTMLCanvasElement) {
    const context = destination.getContext("2d");
    context?.clearRect(0, 0, canvas.width, canvas.height);
    context?.drawImage(canvas, 0, 0);
  } else {
    // This moves the pixels without copying them, which halves the cost of a light effect's frame.
    destination.getContext("bitmaprenderer")?.transferFromImageBitmap(canvas.transferToImageBitmap());
  }
}
