// Lets ipywidgets controls move the picture inside the browser, without waiting for the kernel.
import { colorNumbers } from "../player/color";
import type { Override } from "../player/frame_params";
import { listen, type Model } from "./model";

type Value = number | number[] | string;

interface Control {
  /** What the user last gave it. Undefined once the kernel has set it instead. */
  value?: Value;
  stop: AbortController;
}

function rounded(value: number, grains: number | null): number {
  return grains ? Math.floor(value * grains + 0.5) / grains : value;
}

export class Links {
  private readonly controls = new Map<string, Control>();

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

  /** A control overrides a uniform only until Python has seen its value. After that the draw list decides. */
  overrides(): Override[] {
    return this.model.get("_links").flatMap(({ control, uniforms, origin, step, grains, ...place }) => {
      const value = this.controls.get(control)?.value;
      if (value === undefined) return [];
      const followed = this.model.get(`followed:${control}`);
      return uniforms.flatMap((uniform, end) => {
        const [now, before] = [value, followed].map((it) => (Array.isArray(it) ? it[end] : it));
        if (now === before) return [];
        return {
          ...place,
          uniform,
          numbers: typeof now === "string" ? colorNumbers(now) : [rounded(origin + step * now, grains)],
        };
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
      const control = { stop: new AbortController() };
      this.controls.set(id, control);
      // A host that cannot hand over the control still gets its changes through the kernel.
      this.watch(id, control).catch((error) => console.debug("notebook-particles: no such control.", error));
    }
  }

  private async watch(id: string, control: Control): Promise<void> {
    const model = await this.model.widget_manager?.get_model(id);
    if (!model) return;
    const onValue = () => {
      control.value = model._state_lock ? undefined : (model.get("value") as Value);
      this.onChange();
    };
    listen(model, "change:value", onValue, control.stop.signal);
  }
}
