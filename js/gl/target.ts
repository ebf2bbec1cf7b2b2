import type { Rgba } from "../drawlist";
import type { GL } from "./context";
import type { ResourceScope } from "./pool";
import { createTexture } from "./texture";

export interface Target {
  width: number;
  height: number;
  framebuffer: WebGLFramebuffer;
  texture: WebGLTexture;
  depth: WebGLRenderbuffer | null;
}

interface Shape {
  width: number;
  height: number;
  type: number;
  depth: boolean;
}

/** Nothing in a target outlives its picture, so views of one size share theirs. */
export function takeTarget(gl: GL, scope: ResourceScope, name: string, shape: Shape): Target {
  const key = `target ${name} ${shape.width} ${shape.height} ${shape.type} ${shape.depth}`;
  return scope.take(
    key,
    () => createTarget(gl, shape),
    (target) => deleteTarget(gl, target),
  );
}

/** Draw into `surface` from now on. A null framebuffer is the canvas. */
export function bindTarget(
  gl: GL,
  surface: { width: number; height: number; framebuffer: WebGLFramebuffer | null },
  clear: Rgba | null,
): void {
  gl.bindFramebuffer(gl.FRAMEBUFFER, surface.framebuffer);
  gl.viewport(0, 0, surface.width, surface.height);
  if (!clear) return;
  gl.depthMask(true);
  gl.clearColor(...clear);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

/** The bytes of the bound framebuffer, in GL's row order. */
export function readPixels(gl: GL, width: number, height: number): Uint8Array<ArrayBuffer> {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

export function createTarget(gl: GL, { width, height, type, depth: hasDepth }: Shape): Target {
  const texture = createTexture(gl, width, height, type, null);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const depth = hasDepth ? gl.createRenderbuffer() : null;
  if (depth) {
    // The only way to ask WebGL 1 for 24 bits of depth, as the headless renderer has.
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
  }
  const target = { width, height, framebuffer, texture, depth };
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE) return target;
  deleteTarget(gl, target);
  throw new Error(`This browser cannot draw a picture of ${width} x ${height} pixels.`);
}

export function deleteTarget(gl: GL, target: Target): void {
  gl.deleteFramebuffer(target.framebuffer);
  gl.deleteTexture(target.texture);
  gl.deleteRenderbuffer(target.depth);
}
