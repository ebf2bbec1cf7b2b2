import { projectionMatrix, viewMatrix } from "../camera/matrices";
import { cameraAt, type Look } from "../camera/motion";
import type { Camera, Canvas, Parts, Schedule, Uniforms } from "../drawlist";

/** Numbers that a control writes over a uniform's own, starting at component `offset`. */
export interface Override {
  group: string;
  uniform: string;
  offset: number;
  numbers: number[];
  /** Sprites may now be larger than their schedules say. */
  resizes: boolean;
}

/** Everything about a picture that is not in the draw list. Sizes are in device pixels. */
export interface FrameParams {
  time: number;
  width: number;
  height: number;
  camera: Camera;
  look?: Look;
  overrides: Override[];
  /** For a draft: about how many sprites to show of each draw. */
  sample?: number;
  /** For a pass of a cache: its `u_time_origin`. */
  origin?: number;
}

/** The same frame, with a camera that has been put where it is at the frame's time. */
export function stilled({ look, ...frame }: FrameParams): FrameParams {
  return { ...frame, camera: cameraAt(frame.camera, frame.time, look) };
}

export function overridden(uniforms: Uniforms, group: string, overrides: Override[]): Uniforms {
  let result = uniforms;
  for (const { uniform, offset, numbers } of overrides.filter((override) => override.group === group)) {
    if (!(uniform in result)) continue;
    result = { ...result, [uniform]: result[uniform].map((own, i) => numbers[i - offset] ?? own) };
  }
  return result;
}

/** Equal for draw lists and times that give the same picture, whether a uniform is in the list or overridden. */
export function fingerprint(
  parts: Parts,
  { time, camera, look, overrides }: Omit<FrameParams, "width" | "height">,
): string {
  const resolved = Object.entries<unknown>({ ...parts, camera: cameraAt(camera, time, look) }).map(
    ([name, part]) => {
      if (name.startsWith("uniforms:"))
        return overridden(part as Uniforms, name.slice("uniforms:".length), overrides);
      // A schedule's size follows from the uniforms, and only chooses between two ways to draw the same sprites.
      return name.startsWith("schedule:") ? { ...(part as Schedule), size: null } : part;
    },
  );
  const asOnTheGpu = (_: string, value: unknown) => (typeof value === "number" ? Math.fround(value) : value);
  return time + JSON.stringify(resolved, asOnTheGpu);
}

/** The uniforms that a player supplies to every draw into a target of this size. */
export function suppliedUniforms(
  canvas: Canvas,
  camera: Camera,
  target: { width: number; height: number },
  readback: boolean,
): Uniforms {
  return {
    u_view: viewMatrix(camera, canvas.origin),
    u_projection: projectionMatrix(camera, canvas.width / canvas.height),
    u_viewport: [target.width, target.height],
    u_pixel_ratio: [target.height / canvas.height],
    u_readback: [Number(readback)],
  };
}
