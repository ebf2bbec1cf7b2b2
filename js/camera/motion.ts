// A camera that moves with the effect's time, and looking around from it.
import type { Camera, Vec3 } from "../drawlist";
import { valueAt } from "../player/tracks";
import { axes, heightAt } from "./matrices";
import { distance, fromPole, orbit, placed, zoom } from "./moves";
import { add, dot, rotate, scale, subtract, unit } from "./vector";

/** How the user has moved away from a moving camera, in terms that travel with it. */
export interface Look {
  /** Of the target, in picture heights along the camera's right, up and back. */
  shift: Vec3;
  /** The arguments of `orbit` and `zoom`. */
  turn: [dx: number, dy: number];
  factor: number;
}

export function isMoving({ spin, keys = {} }: Camera): boolean {
  return Boolean(spin) || Object.keys(keys).length > 0;
}

/** The still camera that sees what this one does at `time`, after `look`. */
export function cameraAt(camera: Camera, time: number, look?: Look): Camera {
  const { spin = 0, keys = {}, ...rest } = camera;
  const keyed = Object.entries(keys).map(([name, track]) => [name, valueAt(track, time)]);
  const now: Camera = { ...rest, ...Object.fromEntries(keyed) };
  if (spin) {
    const angle = (((spin * time) % 360) * Math.PI) / 180;
    now.eye = add(now.target, rotate(subtract(now.eye, now.target), unit(now.up), angle));
  }
  if (!look) return now;
  const shift = Object.values(axes(now))
    .map((axis, i) => scale(axis, look.shift[i] * span(now)))
    .reduce(add);
  return zoom(orbit(placed(now, add(now.eye, shift), add(now.target, shift)), ...look.turn), look.factor);
}

/** The look that takes one still camera to another with the same `up`. */
export function lookBetween(from: Camera, to: Camera): Look {
  const shift = subtract(to.target, from.target);
  const [{ right }, { right: turned }] = [axes(from), axes(to)];
  const yaw = Math.atan2(dot(turned, rotate(right, unit(from.up), Math.PI / 2)), dot(turned, right));
  return {
    shift: Object.values(axes(from)).map((axis) => dot(axis, shift) / span(from)) as Vec3,
    turn: [-yaw / Math.PI, (fromPole(from) - fromPole(to)) / Math.PI],
    factor: span(from) / span(to),
  };
}

function span(camera: Camera): number {
  return heightAt(camera, distance(camera));
}
