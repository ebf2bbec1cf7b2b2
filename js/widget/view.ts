import { type Reports, Viewer } from "../ui/viewer";
import { kernelStatus } from "./kernel_status";
import { listen, type Model, save, send, uniqueId } from "./model";
import { KernelSource } from "./source";

/** A viewer that follows the model's traits, and writes back what the user does. */
export function createViewer(model: Model, host: HTMLElement, signal: AbortSignal): Viewer {
  const on = (event: string, callback: (content: never) => void) => listen(model, event, callback, signal);
  const source = new KernelSource(model, () => viewer.refresh(), signal);
  let writing = false;
  let reportedLog = model.get("shader_error")?.log;
  const reports: Reports = {
    playback(change) {
      writing = true;
      // In this order, another view of the same model has the time before it pauses.
      const { time, ...rest } = change;
      save(model, time === undefined ? rest : { time, _seek: uniqueId(), ...rest });
      writing = false;
    },
    click: (clicked) => save(model, { clicked }),
    shaders(problem) {
      // Only changes are sent, or two tabs with different drivers would contradict each other for ever.
      if (problem?.log !== reportedLog) save(model, { shader_error: problem });
      reportedLog = problem?.log;
    },
  };
  const viewer = new Viewer(source, reports, signal);

  let seen = { time: Number.NaN, seek: null as string | null, playing: false };
  const followPlayback = (fromUser: boolean) => {
    const now = { time: model.get("time"), seek: model.get("_seek"), playing: model.get("playing") };
    const sought = now.seek !== seen.seek || (!now.playing && now.time !== seen.time);
    const paused = seen.playing && !now.playing;
    seen = now;
    if (fromUser) return;
    viewer.setPlayback({
      playing: now.playing,
      speed: model.get("speed"),
      time: sought ? now.time : undefined,
    });
    if (paused && !sought) send(model, { kind: "paused", time: viewer.time, seek: now.seek });
  };
  for (const key of ["time", "_seek", "playing", "speed"]) on(`change:${key}`, () => followPlayback(writing));
  followPlayback(false);

  const showNote = () => viewer.showNote(model.get("note"), model.get("_ring"));
  for (const key of ["note", "_ring"]) on(`change:${key}`, showNote);
  showNote();
  on("msg:custom", ({ failure }: { failure?: string }) => failure && viewer.showFailure(failure));
  viewer.element.prepend(kernelStatus(model, source, host, signal));
  return viewer;
}
