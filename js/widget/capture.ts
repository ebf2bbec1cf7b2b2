import { snapshot } from "../player/snapshot";
import { messageOf } from "../ui/dom";
import { readList } from "./drawlist_sync";
import { type Model, send, uniqueId } from "./model";

// Jupyter's server closes the socket on a message over 10 MiB.
const CHUNK_BYTES = 3 << 20;

/** Answer the kernel's request for a picture, if it has one. */
export function answerCapture(model: Model): void {
  const request = model.get("_capture");
  if (!request) return;
  const { id, ...moment } = request;
  // Every open tab answers, and the kernel listens to the first.
  const header = { kind: "capture", id, sender: uniqueId() };
  try {
    const list = readList(model);
    const { pixels, renderer } = snapshot(list, { ...moment, camera: list.parts.camera, overrides: [] });
    for (let offset = 0; offset < pixels.length; offset += CHUNK_BYTES) {
      send(model, { ...header, renderer, offset }, [pixels.buffer.slice(offset, offset + CHUNK_BYTES)]);
    }
  } catch (error) {
    send(model, { ...header, error: messageOf(error) });
  }
}
