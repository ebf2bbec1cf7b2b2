// Which kinds of target this GPU can blend into.
import type { Bits } from "../drawlist";
import type { GL } from "./context";

// For each size of float: its textures, smooth sampling of them, and drawing and blending into them.
const EXTENSIONS = {
  32: ["OES_texture_float", "OES_texture_float_linear", "WEBGL_color_buffer_float", "EXT_float_blend"],
  16: ["OES_texture_half_float", "OES_texture_half_float_linear", "EXT_color_buffer_half_float"],
};
const HALF_FLOAT = 0x8d61;
// A texture of 1 GiB costs SwiftShader its context.
const MOST_PIXELS_AT_32 = 8192 * 8000;

/** Whether this GPU can draw into 32-bit floats, without blending or filtering them. */
export function hasFloatTargets(gl: GL): boolean {
  return ["OES_texture_float", "WEBGL_color_buffer_float"].every((name) => gl.getExtension(name));
}

/** The texture type with so many bits in a channel or, if this GPU lacks it, the next best. */
export function targetType(gl: GL, bits: Bits, pixels = 1): number {
  if (bits === 8) return gl.UNSIGNED_BYTE;
  if (bits === 32 && pixels > MOST_PIXELS_AT_32) return targetType(gl, 16);
  if (EXTENSIONS[bits].every((name) => gl.getExtension(name))) return bits === 32 ? gl.FLOAT : HALF_FLOAT;
  return targetType(gl, bits === 32 ? 16 : 8);
}
