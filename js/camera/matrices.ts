// Column-major, as GLSL reads them.
import type { Camera, Vec3 } from "../drawlist";
import { cross, dot, subtract, unit } from "./vector";

export function axes(camera: Camera): { right: Vec3; up: Vec3; back: Vec3 } {
  const back = unit(subtract(camera.eye, camera.target));
  const right = unit(cross(camera.up, back));
  return { right, up: cross(back, right), back };
}

/** How many world units the picture spans from top to bottom, at `distance` from the eye. */
export function heightAt(camera: Camera, distance: number): number {
  return camera.height ?? 2 * distance * Math.tan((camera.fov * Math.PI) / 360);
}

export function viewMatrix(camera: Camera, origin: Vec3 = [0, 0, 0]): number[] {
  const { right, up, back } = axes(camera);
  const rotation = [0, 1, 2].flatMap((i) => [right[i], up[i], back[i], 0]);
  return [...rotation, ...[right, up, back].map((axis) => -dot(axis, subtract(camera.eye, origin))), 1];
}

export function projectionMatrix(camera: Camera, aspect: number): number[] {
  const { near, far } = camera;
  const y = 2 / heightAt(camera, 1);
  const depth = near - far;
  const [z, w] =
    camera.height === null
      ? [
          [0, 0, (far + near) / depth, -1],
          [0, 0, (2 * far * near) / depth, 0],
        ]
      : [
          [0, 0, 2 / depth, 0],
          [0, 0, (far + near) / depth, 1],
        ];
  return [y / aspect, 0, 0, 0, 0, y, 0, 0, ...z, ...w];
}
