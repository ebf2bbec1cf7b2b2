import type { Camera } from "../drawlist";
import type { Override } from "../player/frame_params";
import { type Channel, join, notify } from "./channel";
import { listen, type Model } from "./model";

/** What `PanelView` in notebook_particles/widget/panel/widget.py adds to a view's state. */
interface PanelState {
  _channel?: string;
  _applied: Record<string, number>;
}

/** A view's end of the channel to its panel. For a view with no panel, it does nothing. */
export class PanelLink {
  private readonly model: Model<PanelState>;
  private readonly channel?: Channel;

  constructor(view: Model, redraw: () => void, onAnswer: () => void, signal: AbortSignal) {
    this.model = view as unknown as Model<PanelState>;
    const id = this.model.get("_channel");
    if (!id) return;
    this.channel = join(id, "redraw", redraw, signal);
    // A refused edit changes no draw list, and its preview must still go.
    listen(this.model, "change:_applied", onAnswer, signal);
  }

  overrides(): Override[] {
    return [...(this.channel?.previews.values() ?? [])];
  }

  /** Drop the previews that the draw list now answers for. Call it when the list has been read. */
  settle(): void {
    for (const [key, { tab, number }] of this.channel?.previews ?? []) {
      if (number <= this.model.get("_applied")[tab]) this.channel?.previews.delete(key);
    }
  }

  show(camera: Camera): void {
    if (!this.channel) return;
    this.channel.camera = camera;
    notify(this.channel.follow);
  }
}
