// The line between a panel and its view. They are separate widgets, from separate bundles, in one page.
import type { Camera } from "../drawlist";
import type { Override } from "../player/frame_params";

/** An override that holds until the kernel has carried out command `number` of the panel `tab`. */
export interface Preview extends Override {
  tab: string;
  number: number;
}

export interface Channel {
  /** Written by the panel, which then calls `redraw`. */
  previews: Map<string, Preview>;
  redraw: Set<() => void>;
  /** Written by the view, which then calls `follow`. */
  camera?: Camera;
  follow: Set<() => void>;
}

const page = globalThis as Record<symbol, Map<string, Channel> | undefined>;
const KEY = Symbol.for("notebook-particles channels");

export function newChannel(): Channel {
  return { previews: new Map(), redraw: new Set(), follow: new Set() };
}

/** The channel with this ID. `listener` is among its `side` until `signal` aborts. */
export function join(
  id: string,
  side: "redraw" | "follow",
  listener: () => void,
  signal: AbortSignal,
): Channel {
  page[KEY] ??= new Map();
  const channels = page[KEY];
  const channel = channels.get(id) ?? newChannel();
  channels.set(id, channel);
  channel[side].add(listener);
  signal.addEventListener("abort", () => {
    channel[side].delete(listener);
    if (!channel.redraw.size && !channel.follow.size) channels.delete(id);
  });
  return channel;
}

export function notify(listeners: Set<() => void>): void {
  for (const listener of listeners) listener();
}
