import type { Filter } from "../drawlist";
import type { GL } from "./context";

export function createTexture(
  gl: GL,
  width: number,
  height: number,
  type: number,
  pixels: Uint8Array | Float32Array | null,
): WebGLTexture {
  const texture = gl.createTexture();
  bindTexture(gl, 0, texture, "nearest");
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, type, pixels);
  return texture;
}

/** The filter is set at each use, because two draws may sample one texture differently. */
export function bindTexture(gl: GL, unit: number, texture: WebGLTexture, filter: Filter): void {
  const mode = filter === "linear" ? gl.LINEAR : gl.NEAREST;
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, mode);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, mode);
}
