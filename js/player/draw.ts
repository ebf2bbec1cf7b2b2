import { heightAt } from "../camera/matrices";
import type { Blobs, Draw, Parts, Range, Sampler, Uniforms } from "../drawlist";
import type { Gpu } from "../gl/context";
import {
  bindGeometry,
  type Geometry,
  type Layout,
  submit,
  takeGeometry,
  unbindGeometry,
} from "../gl/geometry";
import { ResourceScope } from "../gl/pool";
import { createProgram, type Program, setUniforms } from "../gl/program";
import type { Target } from "../gl/target";
import { bindTexture, createTexture } from "../gl/texture";
import { type FrameParams, overridden } from "./frame_params";
import { clockUniforms, liveRanges, runTimes } from "./schedule";

const LARGEST_POINT = 64;

/** A sampler with no target has all of these. */
type Image = Required<Pick<Sampler, "blob" | "width" | "height">>;

/** What the draws of one pass have in common. */
export interface PassContext {
  parts: Parts;
  frame: FrameParams;
  supplied: Uniforms;
  targets: Map<string, Target>;
}

/** One draw of the list, and the GL objects that it holds. Its blobs are passed in, so that it keeps none alive. */
export class LoadedDraw {
  private readonly scope: ResourceScope;
  private readonly program: Program;
  private readonly geometries: Partial<Record<Layout, Geometry>> = {};

  constructor(
    private readonly gpu: Gpu,
    private readonly id: string,
    readonly draw: Draw,
    blobs: Blobs,
  ) {
    this.scope = new ResourceScope(gpu.pool);
    this.program = this.takeProgram(`${draw.vertex} ${draw.fragment}`, () => ({
      vertex: text(blobs[draw.vertex]),
      fragment: text(blobs[draw.fragment]),
    }));
  }

  paint(context: PassContext, blobs: Blobs): void {
    const { gl } = this.gpu;
    const { blend, depth_test, depth_write, cull, primitive } = this.draw;
    this.setState(blend, depth_test, cull);
    gl.depthMask(depth_write);
    const layout = primitive === "sprites" && !this.fitsPoints(context) ? "quads" : "plain";
    this.run(this.program, layout, context, blobs);
  }

  /** Add this draw's live sprites to the counting target. `tally` counts the vertices submitted so far. */
  count(context: PassContext, blobs: Blobs, tally: { vertices: number }): void {
    const { vertex, live_count } = this.draw;
    if (!live_count) return;
    const { ONE } = this.gpu.gl;
    const program = this.takeProgram(`${vertex} ${live_count.vertex} ${live_count.fragment}`, () => ({
      vertex: text(blobs[vertex]).replace("void main(", "void draw_main(") + text(blobs[live_count.vertex]),
      fragment: text(blobs[live_count.fragment]),
    }));
    this.setState([ONE, ONE, ONE, ONE], false, false);
    this.run(program, "live_count", context, blobs, ([first, count]) => {
      setUniforms(program, { u_slot: [(tally.vertices - first) & 0xffff] });
      tally.vertices += count;
    });
  }

  release(): void {
    this.scope.release();
  }

  private fitsPoints({ parts, frame: { camera, overrides }, supplied }: PassContext): boolean {
    const { size } = parts[`schedule:${this.id}`];
    if (!size || overrides.some(({ group, resizes }) => resizes && group in this.draw.uniforms)) return false;
    const pixelsPerUnit = supplied.u_viewport[1] / heightAt(camera, camera.near);
    const bound = size.pixels * supplied.u_pixel_ratio[0] + size.world * pixelsPerUnit + 2;
    return bound <= Math.min(LARGEST_POINT, this.gpu.maxPointSize);
  }

  private setState(blend: Draw["blend"], depthTest: boolean, cull: boolean): void {
    const { gl } = this.gpu;
    gl[blend ? "enable" : "disable"](gl.BLEND);
    gl[depthTest ? "enable" : "disable"](gl.DEPTH_TEST);
    gl[cull ? "enable" : "disable"](gl.CULL_FACE);
    if (blend) gl.blendFuncSeparate(...blend);
  }

  private run(
    program: Program,
    layout: Layout,
    context: PassContext,
    blobs: Blobs,
    before?: (range: Range) => void,
  ): void {
    const { gl } = this.gpu;
    const { parts, frame } = context;
    const schedule = parts[`schedule:${this.id}`];
    this.geometries[layout] ??= takeGeometry(gl, this.scope, this.draw, blobs, layout);
    const geometry = this.geometries[layout];

    gl.useProgram(program.handle);
    this.bindTextures(program, context, blobs);
    for (const [group, suffix] of Object.entries(this.draw.uniforms)) {
      setUniforms(program, overridden(parts[`uniforms:${group}`], group, frame.overrides), suffix);
    }
    setUniforms(program, context.supplied);
    setUniforms(program, clockUniforms(schedule, frame.time));
    bindGeometry(gl, program, geometry);
    for (const time of runTimes(schedule, frame.time)) {
      setUniforms(program, { u_time: [time] });
      for (const range of liveRanges(schedule, this.draw.ranges, time)) {
        before?.(range);
        submit(gl, geometry, range);
      }
    }
    unbindGeometry(gl, program);
  }

  private bindTextures(program: Program, { targets }: PassContext, blobs: Blobs): void {
    const samplers = Object.entries(this.draw.textures).filter(([name]) => program.uniforms.has(name));
    // Creating a texture disturbs unit 0, so all are created before any is bound.
    const textures = samplers.map(([, sampler]) =>
      sampler.target ? targets.get(sampler.target)?.texture : this.takeImage(sampler as Image, blobs),
    );
    samplers.forEach(([name, { filter = "linear" }], unit) => {
      const texture = textures[unit];
      if (texture) bindTexture(this.gpu.gl, unit, texture, filter);
      setUniforms(program, { [name]: [unit] });
    });
  }

  private takeImage({ blob, width, height }: Image, blobs: Blobs): WebGLTexture {
    const { gl, maxSide } = this.gpu;
    if (Math.max(width, height) > maxSide) {
      throw new Error(
        `The textures need ${width} x ${height} pixels, and this GPU allows ${maxSide} a side.`,
      );
    }
    return this.scope.take(
      `image ${blob} ${width}`,
      () => createTexture(gl, width, height, gl.UNSIGNED_BYTE, blobs[blob]),
      (texture) => gl.deleteTexture(texture),
    );
  }

  private takeProgram(key: string, sources: () => { vertex: string; fragment: string }): Program {
    const { gl } = this.gpu;
    return this.scope.take(
      `program ${key}`,
      () => {
        this.scope.freeOldPrograms();
        return createProgram(gl, this.id, sources(), Object.keys(this.draw.attributes)[0]);
      },
      ({ handle }) => gl.deleteProgram(handle),
    );
  }
}

function text(blob: Uint8Array): string {
  return new TextDecoder().decode(blob);
}
