// Lets ipywidgets controls move the picture inside the browser, without waiting for the kernel.
import { colorNumbers } from "../player/color";
import type { Override } from "../player/shot";
import { listen, type Model } from "./model";

export class Links {
  private readonly controls = new Map<string, { model?: Model<{ value: unknown }>; stop: AbortController }>();

  constructor(
    private readonly model: Model,
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    const connect = () => this.connect(new Set(model.get("_links").map(({ control }) => control)));
    listen(model, "change:_links", connect, signal);
    signal.addEventListener("abort", () => this.connect(new Set()));
    connect();
  }

  /** A control counts only while it is ahead of the value that Python last saw, so Python has the last word. */
  overrides(): Override[] {
    return this.model.get("_links").flatMap(({ control, uniforms, ...place }) => {
      const value = this.controls.get(control)?.model?.get("value");
      if (value == null || String(value) === String(this.model.get(`followed:${control}`))) return [];
      return uniforms.map((uniform, i) => {
        const own = Array.isArray(value) ? value[i] : value;
        return { ...place, uniform, numbers: typeof own === "string" ? colorNumbers(own) : [own] };
      });
    });
  }

  private connect(wanted: Set<string>): void {
    for (const [id, { stop }] of this.controls) {
      if (wanted.delete(id)) continue;
      stop.abort();
      this.controls.delete(id);
    }
    for (const id of wanted) {
      const stop = new AbortController();
      this.controls.set(id, { stop });
      // A host that cannot hand over the control still gets its changes through the kernel.
      this.fetch(id, stop).catch((error) => console.debug("notebook-particles: no such control.", error));
    }
  }

  private async fetch(id: string, stop: AbortController): Promise<void> {
    const model = await this.model.widget_manager?.get_model(id);
    if (!model || stop.signal.aborted) return;
    this.controls.set(id, { model, stop });
    listen(model, "change:value", () => this.onChange(), stop.signal);
  }
}
