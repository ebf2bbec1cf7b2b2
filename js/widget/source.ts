import type { Camera, DrawList } from "../drawlist";
import type { Override } from "../player/frame_params";
import type { Source } from "../ui/viewer";
import { readList } from "./drawlist_sync";
import { Links } from "./links";
import { listen, type Model, save, send, uniqueId } from "./model";
import { PanelLink } from "./panel_link";
import { Prefetcher } from "./prefetch";

const WRITE_BACK_MS = 60;

/** The kernel's draw list, with whatever the user has done that the kernel has not yet confirmed. */
export class KernelSource implements Source {
  list: DrawList;
  readonly #prefetcher: Prefetcher;
  readonly #links: Links;
  readonly #panel: PanelLink;
  #steering: { id: string; camera: Camera } | null = null;
  #writeBack: number | undefined;

  constructor(
    private readonly model: Model,
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    this.#prefetcher = new Prefetcher(model, signal);
    this.list = this.#prefetcher.supplied(readList(model));
    this.#links = new Links(model, onChange, signal);
    // Some hosts announce each key of a message as they set it, so wait for the rest.
    const onRevision = () => queueMicrotask(() => signal.aborted || this.#follow());
    listen(model, "change:_revision", onRevision, signal);
    this.#panel = new PanelLink(model, onChange, onRevision, signal);
    signal.addEventListener("abort", () => this.#sendSteering());
  }

  get camera(): Camera {
    return this.#steering?.camera ?? this.list.parts.camera;
  }

  get overrides(): Override[] {
    return [...this.#links.overrides(), ...this.#panel.overrides()];
  }

  steer(camera: Camera): void {
    this.#steering = { id: uniqueId(), camera };
    this.#writeBack ??= setTimeout(() => this.#sendSteering(), WRITE_BACK_MS);
    this.onChange();
  }

  show(camera: Camera): void {
    this.#panel.show(camera);
  }

  fetch(time: number, speed: number): string {
    return this.#prefetcher.follow(this.list, time, speed);
  }

  unload(): void {
    this.#prefetcher.unload();
  }

  fit(): void {
    this.#sendSteering();
    send(this.model, { kind: "fit" });
  }

  reset(): void {
    this.steer(this.model.get("_home"));
  }

  #sendSteering(): void {
    if (this.#writeBack === undefined) return;
    clearTimeout(this.#writeBack);
    this.#writeBack = undefined;
    save(this.model, { _steering: this.#steering });
  }

  #follow(): void {
    this.list = this.#prefetcher.supplied(readList(this.model));
    // Until the kernel has seen the latest move, its camera is an older one, and would jump back.
    const confirmed = this.model.get("_steered") === this.model.get("_steering")?.id;
    if (confirmed && this.#writeBack === undefined) this.#steering = null;
    this.#panel.settle();
    this.onChange();
  }
}
