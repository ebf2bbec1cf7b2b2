import type { Vec3 } from "../drawlist";

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const scale = (a: Vec3, k: number): Vec3 => [a[0] * k, a[1] * k, a[2] * k];
export const subtract = (a: Vec3, b: Vec3): Vec3 => add(a, scale(b, -1));
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.hypot(...a);
export const unit = (a: Vec3): Vec3 => scale(a, 1 / length(a));
export const clamp = (x: number, low: number, high: number): number => Math.min(high, Math.max(low, x));

export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Rodrigues' formula: `a` turned anticlockwise about a unit `axis`. */
export function rotate(a: Vec3, axis: Vec3, radians: number): Vec3 {
  const along = scale(axis, dot(axis, a));
  return add(
    along,
    add(scale(subtract(a, along), Math.cos(radians)), scale(cross(axis, a), Math.sin(radians))),
  );
}
