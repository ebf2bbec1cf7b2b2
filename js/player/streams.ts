// The textures of a `Stream` of drawlist.py, which hold some of its images, chosen by time.
import type { DrawList, Parts, Range, Sampler, Stream } from "../drawlist";
import type { GL } from "../gl/context";
import type { ResourceScope } from "../gl/pool";
import { bindTexture, createTexture } from "../gl/texture";
import { phase } from "./schedule";
import { locate } from "./tracks";

/** The keys that a sampler holds at `time`. */
export function windowOf({ track, period, end }: Stream, time: number, past = 0): Range {
  const now = Math.min(phase(time, period), end);
  const last = Math.max(locate(track, now * (1 + 2e-7))[1], Math.min(1, track.times.length - 1));
  const oldest = past ? locate(track, (now - past) * (1 - 1e-5))[0] : last;
  const first = Math.max(Math.min(oldest, last - 1), 0);
  return [first, last + 1 - first];
}

/** The name of an image's blob. */
export function imageName({ feed }: Stream, key: number): string {
  return `${feed}/${key}`;
}

/** Each stream that the passes read, with the keys that they need at `time`. */
export function windowsAt(parts: Parts, time: number): [Stream, Range][] {
  const pasts = new Map<Stream, number>();
  for (const id of parts.passes.flatMap((pass) => pass.draws)) {
    for (const sampler of Object.values(parts[`draw:${id}`].textures)) {
      const stream = parts[`stream:${sampler.stream}`];
      if (stream) pasts.set(stream, Math.max(sampler.past ?? 0, pasts.get(stream) ?? 0));
    }
  }
  return [...pasts].map(([stream, past]) => [stream, windowOf(stream, time, past)]);
}

/** The blobs that the picture at `time` needs, and that have not come. */
export function missingAt({ parts, blobs }: DrawList, time: number): string[] {
  return windowsAt(parts, time)
    .flatMap(([stream, [first, count]]) =>
      Array.from({ length: count }, (_, i) => imageName(stream, first + i)),
    )
    .filter((name) => !blobs[name]);
}

/** A sampler's texture, filled for `time`, and the keys in it. */
export function takeWindow(
  gl: GL,
  scope: ResourceScope,
  sampler: Sampler,
  { parts, blobs }: DrawList,
  time: number,
): { texture: WebGLTexture; keys: Range } {
  const stream = parts[`stream:${sampler.stream}`];
  const { feed, width, height } = stream;
  if (!gl.getExtension("OES_texture_float"))
    throw new Error("This GPU has no float textures, which this effect needs.");
  const held = scope.take(
    `stream ${feed} ${sampler.past}`,
    () => ({ texture: createTexture(gl, 1, 1, gl.FLOAT, null), keys: [0, 0] as Range }),
    ({ texture }) => gl.deleteTexture(texture),
  );
  const [first, count] = windowOf(stream, time, sampler.past);
  if (first === held.keys[0] && count === held.keys[1]) return held;
  const images = Array.from({ length: count }, (_, i) => blobs[imageName(stream, first + i)]);
  if (!images.every(Boolean))
    throw new Error("The frames for this moment have not come from the kernel yet.");
  bindTexture(gl, 0, held.texture, "nearest");
  if (count !== held.keys[1])
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height * count, 0, gl.RGBA, gl.FLOAT, null);
  images.forEach((image, i) => {
    // A blob may start at an odd offset in its message.
    const { buffer, byteOffset, length } = image.byteOffset % 4 ? image.slice() : image;
    const floats = new Float32Array(buffer, byteOffset, length / 4);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, height * i, width, height, gl.RGBA, gl.FLOAT, floats);
  });
  held.keys = [first, count];
  return held;
}
