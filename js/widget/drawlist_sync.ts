import type { Blobs, DrawList, Parts } from "../drawlist";
import type { Model } from "./model";

/** The draw list that notebook_particles/widget/drawlist_sync.py spreads over the widget's state. */
export function readList(model: Model): DrawList {
  const parts: Record<string, object> = {};
  for (const key of model.get("_parts")) {
    const [name] = key.split("#");
    const piece = model.get(`part:${key}`) as object;
    parts[name] = name in parts ? { ...parts[name], ...piece } : piece;
  }
  const blobs: Blobs = {};
  for (let slot = 0; slot < model.get("_slots"); slot++) {
    const blob = model.get(`blob:${slot}`);
    if (blob) blobs[blob.key] = new Uint8Array(blob.data.buffer, blob.data.byteOffset, blob.data.byteLength);
  }
  return { parts: parts as unknown as Parts, blobs };
}
