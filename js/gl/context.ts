// Browsers allow about 16 WebGL contexts, so every view on the page draws with this one.
import type { Pool } from "./pool";
import { openContext } from "./surface";

export type GL = WebGLRenderingContext;

export interface Gpu {
  gl: GL;
  pool: Pool;
  maxSide: number;
  maxPointSize: number;
}

const RETRY_MS = 1000;

/** Called when the context was lost and pictures may need drawing again. */
export const onContextLost = new Set<() => void>();

let current: Gpu | null = null;
let failedAt = -Infinity;

/** The page's GPU, or null without WebGL. A lost context is replaced, as it may never be restored. */
export function sharedGpu(): Gpu | null {
  if (current && !current.gl.isContextLost()) return current;
  if (performance.now() - failedAt < RETRY_MS) return null;
  const gpu = open();
  if (gpu) current = gpu;
  else {
    failedAt = performance.now();
    // WebGL worked here before, so the driver is probably still restarting.
    if (current) setTimeout(announceLoss, 2 * RETRY_MS);
  }
  return gpu;
}

function announceLoss(): void {
  for (const listener of onContextLost) listener();
}

function open(): Gpu | null {
  const gl = openContext();
  if (!gl?.getExtension("OES_element_index_uint")) return null;
  gl.canvas.addEventListener("webglcontextlost", announceLoss);
  gl.disable(gl.DITHER);
  gl.depthFunc(gl.LEQUAL);
  return {
    gl,
    pool: new Map(),
    maxSide: Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE)),
    maxPointSize: gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)[1],
  };
}

/** Wait for the GPU, and say whether the context survived. `isContextLost` hears of a reset only later. */
export function finish(gl: GL): boolean {
  // Only reading makes every browser wait, and a lost context leaves these arbitrary bytes as they are.
  const unread = [251, 3, 247, 1];
  const pixel = new Uint8Array(unread);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel.some((byte, i) => byte !== unread[i]);
}

export function rendererName(gl: GL): string {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return `WebGL: ${gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)}`;
}
