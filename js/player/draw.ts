import { heightAt } from "../camera/matrices";
import type { Blobs, Draw, DrawList, Parts, Probe, Range, Sampler, Uniforms } from "../drawlist";
import type { Gpu } from "../gl/context";
import { hasFloatTargets } from "../gl/formats";
import {
  bindGeometry,
  type Geometry,
  kept,
  type Layout,
  reordered,
  rowsInOrder,
  rowsOf,
  submit,
  takeGeometry,
  unbindGeometry,
} from "../gl/geometry";
import { ResourceScope } from "../gl/pool";
import { createProgram, type Program, setUniforms } from "../gl/program";
import { weighted } from "../gl/sample";
import type { Target } from "../gl/target";
import { bindTexture, createTexture } from "../gl/texture";
import { type FrameParams, overridden } from "./frame_params";
import { clockUniforms, liveRanges, type Run, runsAt } from "./schedule";
import { takeWindow } from "./streams";

const LARGEST_POINT = 64;

/** A sampler with no target or cache has all of these. */
type Image = Sampler & Required<Pick<Sampler, "blob" | "width" | "height">>;
/** A run, and what is drawn in it. */
export type Call = [Run, Range];
/** Makes some of a draw's calls. */
export type Painter = (calls: Call[]) => void;

/** The sprites of one call. */
export interface Group {
  draw: LoadedDraw;
  run: Run;
  rows: Uint32Array;
}

/** What the draws of one pass have in common. */
export interface PassContext {
  parts: Parts;
  frame: FrameParams;
  supplied: Uniforms;
  targets: Map<string, Target>;
  /** The contents of a sampler's cache, in a run, for a draft of `sample` sprites. */
  cached(sampler: Sampler, run: Run, sample?: number): WebGLTexture | undefined;
}

/** One draw of the list, and the GL objects that it holds. Its blobs are passed in, so that it keeps none alive. */
export class LoadedDraw {
  /** The samplers of caches that its programs use. */
  readonly caches: (Sampler & { cache: string })[];
  readonly rows: number;
  /** Whether a draft shows only some of its rows. */
  readonly isSampled: boolean;
  readonly #scope: ResourceScope;
  readonly #program: Program;
  /** For a cache's draw. */
  readonly #progress: Program | undefined;
  readonly #lacksCaches: boolean;
  readonly #geometries = new Map<string, Geometry>();
  /** Its rows in the order of drawing, by the size of the draft. */
  readonly #orders = new Map<Geometry, Uint32Array>();

  constructor(
    private readonly gpu: Gpu,
    readonly id: string,
    readonly draw: Draw,
    { parts, blobs }: DrawList,
  ) {
    const cached = Object.entries(draw.textures).filter(([, { cache }]) => cache);
    const progress = parts[`cache:${id}`]?.progress;
    const link = ({ vertex, fragment }: { vertex: string; fragment: string }) =>
      this.#takeProgram(`${vertex} ${fragment}`, () => ({
        vertex: text(blobs[vertex]),
        fragment: text(blobs[fragment]),
      }));
    this.#scope = new ResourceScope(gpu.pool);
    this.#lacksCaches = cached.length > 0 && !hasFloatTargets(gpu.gl);
    try {
      this.#program = link(draw);
      this.#progress = progress && link(progress);
    } catch (error) {
      this.release();
      throw error;
    }
    const used = cached.filter(
      ([name]) => this.#program.uniforms.has(name) || this.#progress?.uniforms.has(name),
    );
    this.caches = this.#lacksCaches ? [] : used.map(([, sampler]) => sampler as Sampler & { cache: string });
    this.rows = rowsOf(draw, blobs);
    this.isSampled = draw.primitive === "sprites";
  }

  calls(parts: Parts, { time, origin = 0 }: FrameParams): Call[] {
    const schedule = parts[`schedule:${this.id}`];
    return (this.#progress ? [{ time, origin }] : runsAt(schedule, time)).flatMap((run) =>
      liveRanges(schedule, this.draw.ranges, run.time).map((range): Call => [run, range]),
    );
  }

  /** How many rows each one that is drawn stands for, in a draft of `sample` sprites. */
  spread(sample: number | undefined): number {
    return sample && this.isSampled ? Math.max(1, this.rows / sample) : 1;
  }

  paint(context: PassContext, blobs: Blobs): void {
    this.painter(context, blobs)(this.calls(context.parts, context.frame));
  }

  /** With `rows`, the painter's calls are ranges of those. */
  painter(context: PassContext, blobs: Blobs, rows?: Uint32Array): Painter {
    const { gl } = this.gpu;
    const { blend, depth_test, depth_write, cull, primitive } = this.draw;
    const layout = primitive === "sprites" && !this.#fitsPoints(context) ? "quads" : "plain";
    const spread = this.spread(context.frame.sample);
    const program = spread > 1 ? this.#draftProgram(blobs) : this.#program;
    const whole = this.#geometryOf(program, layout, context.frame.sample, blobs);
    const geometry = rows ? reordered(gl, this.#scope, this.id, whole, rows) : whole;
    return (calls) => {
      this.#setState(blend, depth_test, cull);
      gl.depthMask(depth_write);
      this.#run(program, geometry, context, blobs, { calls });
    };
  }

  /** The sprites of each of its calls. */
  groups({ parts, frame }: PassContext, blobs: Blobs): Group[] {
    const geometry = this.#geometryOf(this.#program, "depths", frame.sample, blobs);
    const order =
      this.#orders.get(geometry) ??
      rowsInOrder(this.draw, blobs, geometry.places) ??
      new Uint32Array(this.rows).map((_, row) => row);
    this.#orders.set(geometry, order);
    return this.calls(parts, frame).map(([run, range]) => {
      const [first, count] = kept(geometry, range);
      return { draw: this, run, rows: order.subarray(first, first + count) };
    });
  }

  /** Write the depths of its `groups` to the bound target, from pixel `slots.next` on. */
  measureDepths(
    context: PassContext,
    blobs: Blobs,
    probe: Probe,
    slots: { next: number; side: number },
  ): void {
    const program = this.#probeProgram(probe, blobs);
    const geometry = this.#geometryOf(program, "depths", context.frame.sample, blobs);
    this.#setState(null, false, false);
    const before = (range: Range) => {
      const [first, count] = kept(geometry, range);
      setUniforms(program, { u_slot: [slots.next - first, slots.side] });
      slots.next += count;
    };
    this.#run(program, geometry, context, blobs, { before });
  }

  /** Make part of a pass of this cache. */
  fill(context: PassContext, blobs: Blobs, previous: WebGLTexture, range: Range): void {
    this.#setState(this.draw.blend, false, false);
    const { time, origin = 0 } = context.frame;
    this.#run(this.#program, "plain", context, blobs, { previous, calls: [[{ time, origin }, range]] });
  }

  /** Draw this cache's progress program. */
  gauge(context: PassContext, blobs: Blobs, previous: WebGLTexture): void {
    this.#setState(this.draw.blend, false, false);
    this.#run(this.#progress as Program, "plain", context, blobs, { previous });
  }

  /** All that this cache's contents depend on. What its program does not use is left out. */
  usedInputs({ parts, frame, supplied }: PassContext, keyOf: (cache: string) => unknown): unknown[] {
    const { vertex, fragment, indices, ranges, attributes, textures, uniforms } = this.draw;
    const { clocks, live_range } = parts[`schedule:${this.id}`];
    const inputs: Record<string, unknown> = { ...attributes };
    for (const [group, suffix] of Object.entries(uniforms)) {
      const values = overridden(parts[`uniforms:${group}`], group, frame.overrides);
      for (const name in values) inputs[name + suffix] = values[name];
    }
    for (const [name, sampler] of Object.entries(textures)) {
      inputs[name] = sampler.cache ? [keyOf(sampler.cache), sampler.delay] : sampler;
    }
    Object.assign(inputs, supplied, clocks, { u_time_origin: frame.origin });
    const used = [...this.#program.uniforms.keys(), ...this.#program.attributes.keys()].sort();
    return [vertex, fragment, indices, ranges, live_range, used.map((name) => inputs[name])];
  }

  /** Add this draw's live sprites to the counting target. `tally` counts the vertices submitted so far. */
  count(context: PassContext, blobs: Blobs, tally: { vertices: number }): void {
    const { live_count } = this.draw;
    if (!live_count) return;
    const { ONE } = this.gpu.gl;
    const program = this.#probeProgram(live_count, blobs);
    this.#setState([ONE, ONE, ONE, ONE], false, false);
    const before = ([first, count]: Range) => {
      setUniforms(program, { u_slot: [(tally.vertices - first) & 0xffff] });
      tally.vertices += count;
    };
    this.#run(program, "live_count", context, blobs, { before });
  }

  release(): void {
    this.#scope.release();
  }

  #probeProgram(probe: Probe, blobs: Blobs): Program {
    const { vertex } = this.draw;
    return this.#takeProgram(`${vertex} ${probe.vertex} ${probe.fragment}`, () => ({
      vertex:
        text(blobs[vertex])
          .replace("attribute vec2 a_corner;", "const vec2 a_corner = vec2(0.0);")
          .replaceAll("draw_main", "inner_main")
          .replace(/\bvoid\s+main\s*\(/g, "void draw_main(") + text(blobs[probe.vertex]),
      fragment: text(blobs[probe.fragment]),
    }));
  }

  #draftProgram(blobs: Blobs): Program {
    const { ONE, ONE_MINUS_SRC_ALPHA } = this.gpu.gl;
    const { vertex, fragment, blend } = this.draw;
    if (blend?.[0] !== ONE || (blend[1] !== ONE && blend[1] !== ONE_MINUS_SRC_ALPHA)) return this.#program;
    return this.#takeProgram(`${vertex} ${fragment} draft ${blend[1]}`, () => ({
      vertex: text(blobs[vertex]),
      fragment: weighted(text(blobs[fragment]), blend[1] === ONE),
    }));
  }

  #fitsPoints({ parts, frame: { camera, overrides }, supplied }: PassContext): boolean {
    const { size } = parts[`schedule:${this.id}`];
    if (!size || overrides.some(({ group, resizes }) => resizes && group in this.draw.uniforms)) return false;
    const pixelsPerUnit = supplied.u_viewport[1] / heightAt(camera, camera.near);
    const bound = size.pixels * supplied.u_pixel_ratio[0] + size.world * pixelsPerUnit + 2;
    return bound <= Math.min(LARGEST_POINT, this.gpu.maxPointSize);
  }

  #setState(blend: Draw["blend"], depthTest: boolean, cull: boolean): void {
    const { gl } = this.gpu;
    gl[blend ? "enable" : "disable"](gl.BLEND);
    gl[depthTest ? "enable" : "disable"](gl.DEPTH_TEST);
    gl[cull ? "enable" : "disable"](gl.CULL_FACE);
    if (blend) gl.blendFuncSeparate(...blend);
  }

  #run(
    program: Program,
    layout: Layout | Geometry,
    context: PassContext,
    blobs: Blobs,
    {
      before,
      previous,
      calls,
    }: { before?: (range: Range) => void; previous?: WebGLTexture; calls?: Call[] } = {},
  ): void {
    const { gl } = this.gpu;
    const { parts, frame } = context;
    const geometry =
      typeof layout === "string" ? this.#geometryOf(program, layout, frame.sample, blobs) : layout;

    gl.useProgram(program.handle);
    const samplers = this.#bindTextures(program, context, blobs);
    if (previous) {
      bindTexture(gl, samplers.length, previous, "nearest");
      setUniforms(program, { u_previous: [samplers.length] });
    }
    for (const [group, suffix] of Object.entries(this.draw.uniforms)) {
      setUniforms(program, overridden(parts[`uniforms:${group}`], group, frame.overrides), suffix);
    }
    setUniforms(program, context.supplied);
    if (frame.sample) setUniforms(program, { u_draft_weight: [this.spread(frame.sample)] });
    setUniforms(program, clockUniforms(parts[`schedule:${this.id}`], frame.time));
    bindGeometry(gl, program, geometry);
    for (const [run, range] of calls ?? this.calls(parts, frame)) {
      setUniforms(program, { u_time: [run.time], u_time_origin: [run.origin] });
      samplers.forEach((sampler, unit) => {
        const contents =
          sampler.cache && context.cached(sampler, run, this.isSampled ? frame.sample : undefined);
        if (contents) bindTexture(gl, unit, contents, "nearest");
      });
      before?.(range);
      submit(gl, geometry, range);
    }
    unbindGeometry(gl, program);
  }

  #geometryOf(program: Program, layout: Layout, size: number | undefined, blobs: Blobs): Geometry {
    const sample = this.spread(size) > 1 ? size : undefined;
    const numbered = program.attributes.has("a_vertex_id");
    const key = `${layout} ${numbered} ${sample}`;
    const geometry =
      this.#geometries.get(key) ??
      takeGeometry(this.gpu.gl, this.#scope, this.draw, blobs, { layout, numbered, sample });
    this.#geometries.set(key, geometry);
    return geometry;
  }

  /** Returns the sampler of each texture unit. Those of caches are bound for each `u_time` instead. */
  #bindTextures(program: Program, { targets, parts, frame }: PassContext, blobs: Blobs): Sampler[] {
    const samplers = Object.entries(this.draw.textures).filter(([name]) => program.uniforms.has(name));
    // Creating a texture disturbs unit 0, so all are created before any is bound.
    const textures = samplers.map(([name, sampler]) => {
      if (sampler.stream) {
        const { texture, keys } = takeWindow(this.gpu.gl, this.#scope, sampler, { parts, blobs }, frame.time);
        setUniforms(program, { [`${name}_keys`]: keys });
        return texture;
      }
      if (sampler.target) return targets.get(sampler.target)?.texture;
      if (!sampler.cache) return this.#takeImage(sampler as Image, blobs);
      return this.#lacksCaches ? this.#takeImage({ blob: "", width: 1, height: 1 }, blobs) : undefined;
    });
    samplers.forEach(([name, { filter = "linear", type }], unit) => {
      const texture = textures[unit];
      if (texture) bindTexture(this.gpu.gl, unit, texture, type === "float32" ? "nearest" : filter);
      setUniforms(program, { [name]: [unit] });
    });
    return samplers.map(([, sampler]) => sampler);
  }

  /** Without a blob it is zeros. */
  #takeImage({ blob, width, height, type }: Image, blobs: Blobs): WebGLTexture {
    const { gl, maxSide } = this.gpu;
    if (Math.max(width, height) > maxSide) {
      throw new Error(
        `The textures need ${width} x ${height} pixels, and this GPU allows ${maxSide} a side.`,
      );
    }
    const create = () => {
      if (type !== "float32") return createTexture(gl, width, height, gl.UNSIGNED_BYTE, blobs[blob] ?? null);
      if (!gl.getExtension("OES_texture_float"))
        throw new Error("This GPU has no float textures, which this effect needs.");
      return createTexture(gl, width, height, gl.FLOAT, new Float32Array(blobs[blob].slice().buffer));
    };
    return this.#scope.take(`image ${blob} ${width} ${type}`, create, (texture) => gl.deleteTexture(texture));
  }

  #takeProgram(key: string, sources: () => { vertex: string; fragment: string }): Program {
    const { gl } = this.gpu;
    return this.#scope.take(
      `program ${key} ${this.#lacksCaches}`,
      () => {
        this.#scope.freeOldPrograms();
        const texts = sources();
        if (this.#lacksCaches) texts.vertex = texts.vertex.replace("\n", "\n#define NO_CACHES\n#line 2\n");
        return createProgram(gl, this.id, texts, Object.keys(this.draw.attributes)[0]);
      },
      ({ handle }) => gl.deleteProgram(handle),
    );
  }
}

function text(blob: Uint8Array): string {
  return new TextDecoder().decode(blob);
}
