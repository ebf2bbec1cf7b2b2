// A draw's vertex buffers: as the list gives them, or with each sprite repeated for a quad.
import type { Blobs, Draw, Range } from "../drawlist";
import type { GL } from "./context";
import type { ResourceScope } from "./pool";
import type { Program } from "./program";
import { rank, sampleOf } from "./sample";

interface VertexBuffer {
  buffer: WebGLBuffer;
  size: number;
  type: number;
}

export interface Geometry {
  attributes: Record<string, VertexBuffer>;
  indices: WebGLBuffer | null;
  mode: number;
  /** Indices for each element of a range. */
  stride: number;
  /** For a draft, the elements that `indices` keeps. */
  places: Uint32Array | null;
}

/** In `a_slot`, "live_count" adds each vertex's row to "plain", and "depths" its place in the order of drawing. */
export type Layout = "plain" | "quads" | "live_count" | "depths";

const CORNERS = [-1, -1, 1, -1, -1, 1, 1, 1];
const TRIANGLES = [0, 1, 2, 2, 1, 3];

/** The number of rows in a draw's buffers. */
export function rowsOf(draw: Draw, blobs: Blobs): number {
  const [first] = Object.values(draw.attributes);
  if (first) return blobs[first.blob].length / (first.size * (first.type === "uint16" ? 2 : 4));
  if (draw.indices) return indicesOf(blobs[draw.indices]).reduce((most, row) => Math.max(most, row + 1), 0);
  return Math.max(0, ...draw.ranges.map(([start, count]) => start + count));
}

/** The rows at these places, or at all. Null stands for every row in turn. */
export function rowsInOrder(draw: Draw, blobs: Blobs, places: Uint32Array | null): Uint32Array | null {
  const all = draw.indices ? indicesOf(blobs[draw.indices]) : null;
  return places && all ? places.map((place) => all[place]) : (places ?? all);
}

/** The same sprites' `rows` in place of all. They last until the next call with this `name`. */
export function reordered(
  gl: GL,
  scope: ResourceScope,
  name: string,
  geometry: Geometry,
  rows: Uint32Array,
): Geometry {
  const indices = scope.take(
    `buffer reordered ${name}`,
    () => gl.createBuffer(),
    (buffer) => gl.deleteBuffer(buffer),
  );
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, geometry.stride > 1 ? quadIndices(0, rows) : rows, gl.STREAM_DRAW);
  return { ...geometry, indices, places: null };
}

/** `numbered` adds `a_vertex_id`. With a `sample`, only about so many rows are drawn. */
export function takeGeometry(
  gl: GL,
  scope: ResourceScope,
  draw: Draw,
  blobs: Blobs,
  { layout, numbered, sample }: { layout: Layout; numbered: boolean; sample?: number },
): Geometry {
  const take = (key: string, content: () => ArrayBufferView, kind: number = gl.ARRAY_BUFFER) =>
    scope.take(
      `buffer ${kind} ${key}`,
      () => createBuffer(gl, kind, content()),
      (buffer) => gl.deleteBuffer(buffer),
    );
  const quads = layout === "quads";
  const attributes: Geometry["attributes"] = {};
  const vertices = rowsOf(draw, blobs);

  for (const [name, { blob, type, size }] of Object.entries(draw.attributes)) {
    const bytes = size * (type === "uint16" ? 2 : 4);
    const buffer = quads
      ? take(`${blob} x4 ${bytes}`, () => repeatVertices(blobs[blob], bytes))
      : take(blob, () => blobs[blob]);
    attributes[name] = { buffer, size, type: type === "uint16" ? gl.UNSIGNED_SHORT : gl.FLOAT };
  }
  if (layout === "live_count") {
    const buffer = take(`slots ${vertices}`, () => new Uint16Array(vertices).map((_, i) => i));
    attributes.a_slot = { buffer, size: 1, type: gl.UNSIGNED_SHORT };
  }

  if (numbered) {
    const shift = quads ? 2 : 0;
    const numbers = () => new Float32Array(vertices << shift).map((_, i) => i >> shift);
    attributes.a_vertex_id = {
      buffer: take(`numbers ${vertices} ${shift}`, numbers),
      size: 1,
      type: gl.FLOAT,
    };
  }

  const places = sample ? sampleOf(vertices, sample, rowsInOrder(draw, blobs, null)) : null;
  const rows = () => rowsInOrder(draw, blobs, places);
  const name = `${draw.indices ?? vertices}${sample ? ` ${sample} of ${vertices}` : ""}`;
  if (layout === "depths") {
    const slots = () => {
      const placeOf = new Float32Array(vertices).map((_, i) => i);
      rows()?.forEach((row, place) => {
        placeOf[row] = place;
      });
      return placeOf;
    };
    attributes.a_slot = { buffer: take(`places ${name}`, slots), size: 1, type: gl.FLOAT };
  }
  if (quads) {
    const buffer = take(`corners ${vertices}`, () =>
      new Int8Array(vertices * 8).map((_, i) => CORNERS[i & 7]),
    );
    attributes.a_corner = { buffer, size: 2, type: gl.BYTE };
    const indices = take(`quads ${name}`, () => quadIndices(vertices, rows()), gl.ELEMENT_ARRAY_BUFFER);
    return { attributes, indices, mode: gl.TRIANGLES, stride: TRIANGLES.length, places };
  }
  const modes = {
    sprites: gl.POINTS,
    triangles: gl.TRIANGLES,
    triangle_strip: gl.TRIANGLE_STRIP,
    lines: gl.LINES,
  };
  const indices =
    places || draw.indices ? take(name, () => rows() as Uint32Array, gl.ELEMENT_ARRAY_BUFFER) : null;
  return { attributes, indices, mode: modes[draw.primitive], stride: 1, places };
}

/** Attributes with no buffer, such as a point's `a_corner`, keep GL's constant of zero. */
export function bindGeometry(gl: GL, program: Program, geometry: Geometry): void {
  for (const [name, location] of program.attributes) {
    const source = geometry.attributes[name];
    if (!source) continue;
    gl.bindBuffer(gl.ARRAY_BUFFER, source.buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, source.size, source.type, false, 0, 0);
  }
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, geometry.indices);
}

export function unbindGeometry(gl: GL, program: Program): void {
  for (const location of program.attributes.values()) gl.disableVertexAttribArray(location);
}

/** Where a range of the draw lies among the elements that a draft keeps. */
export function kept({ places }: Geometry, [first, count]: Range): Range {
  return places ? [rank(places, first), rank(places, first + count) - rank(places, first)] : [first, count];
}

export function submit(gl: GL, geometry: Geometry, range: Range): void {
  const { indices, mode, stride } = geometry;
  const [first, count] = kept(geometry, range);
  if (indices) gl.drawElements(mode, count * stride, gl.UNSIGNED_INT, first * stride * 4);
  else gl.drawArrays(mode, first, count);
}

function createBuffer(gl: GL, kind: number, content: ArrayBufferView): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(kind, buffer);
  gl.bufferData(kind, content, gl.STATIC_DRAW);
  return buffer;
}

function indicesOf(blob: Uint8Array): Uint32Array {
  return new Uint32Array(blob.slice().buffer);
}

function repeatVertices(blob: Uint8Array, bytesPerVertex: number): Uint16Array {
  // Copied, because a blob may start at an odd offset in its message.
  const source = new Uint16Array(blob.slice().buffer);
  const width = bytesPerVertex / 2;
  const repeated = new Uint16Array(source.length * 4);
  for (let from = 0, to = 0; from < source.length; from += width) {
    for (let corner = 0; corner < 4; corner++) {
      for (let i = 0; i < width; i++) repeated[to++] = source[from + i];
    }
  }
  return repeated;
}

function quadIndices(vertices: number, order: Uint32Array | null): Uint32Array {
  const sprites = order?.length ?? vertices;
  const indices = new Uint32Array(sprites * TRIANGLES.length);
  for (let sprite = 0, to = 0; sprite < sprites; sprite++) {
    const first = 4 * (order ? order[sprite] : sprite);
    for (let corner = 0; corner < TRIANGLES.length; corner++) indices[to++] = first + TRIANGLES[corner];
  }
  return indices;
}
