// Each move returns a new camera. Distances on screen are in picture heights, rightwards and downwards.
import type { Camera, Vec3 } from "../drawlist";
import { axes, heightAt } from "./matrices";
import { add, clamp, dot, length, rotate, scale, subtract, unit } from "./vector";

// Looking straight along `up` leaves no way to tell left from right.
const POLE_GAP = 0.01;
const SMALLEST = 1e-16;
const LARGEST = 1e17;

export function orbit(camera: Camera, dx: number, dy: number): Camera {
  const { right } = axes(camera);
  const pole = unit(camera.up);
  const tilt = clamp(fromPole(camera) - dy * Math.PI, POLE_GAP, Math.PI - POLE_GAP) - fromPole(camera);
  const offset = rotate(rotate(subtract(camera.eye, camera.target), right, tilt), pole, -dx * Math.PI);
  return placed(camera, add(camera.target, offset), camera.target);
}

/** Whatever is at the target's depth follows the pointer. */
export function pan(camera: Camera, dx: number, dy: number): Camera {
  const { right, up } = axes(camera);
  const shift = scale(add(scale(right, -dx), scale(up, dy)), heightAt(camera, distance(camera)));
  return placed(camera, add(camera.eye, shift), add(camera.target, shift));
}

/** A `factor` above 1 magnifies. */
export function zoom(camera: Camera, factor: number): Camera {
  // Any closer, and float64 could not tell the eye from its target.
  const least = Math.max(SMALLEST, 1e-12 * length(camera.target));
  if (camera.height !== null) return { ...camera, height: clamp(camera.height / factor, least, LARGEST) };
  const offset = scale(axes(camera).back, clamp(distance(camera) / factor, least, LARGEST));
  return placed(camera, add(camera.target, offset), camera.target);
}

/** The angle between `up` and the way back to the eye. */
export function fromPole(camera: Camera): number {
  return Math.acos(clamp(dot(axes(camera).back, unit(camera.up)), -1, 1));
}

export function distance({ eye, target }: { eye: Vec3; target: Vec3 }): number {
  return length(subtract(eye, target));
}

/** Move the camera, and its near and far planes so that the same part of the scene stays between them. */
export function placed(camera: Camera, eye: Vec3, target: Vec3): Camera {
  const before = distance(camera);
  const after = distance({ eye, target });
  const reach = Math.max(camera.far - before, before - camera.near) + length(subtract(target, camera.target));
  const near = camera.height === null ? after * Math.min(camera.near / before, 0.1) : after - reach;
  return { ...camera, eye, target, near, far: after + reach };
}
