// The effect's file, as notebook_particles/widget/backup.py last wrote it, brought up to what is on screen.
import { isMoving } from "../camera/motion";
import { overridden } from "../player/frame_params";
import type { Source } from "../ui/viewer";

export interface Backup {
  document: string;
  /** Where the document has the numbers of a uniform. */
  places: { address: (string | number)[]; group: string; uniform: string; numbers: number[] }[];
}

export function fileOnScreen({ document, places }: Backup, source: Source): string {
  const file = JSON.parse(document);
  const { list, camera, overrides } = source;
  if (!isMoving(camera)) Object.assign(file.effect.camera, camera);
  for (const { address, group, uniform, numbers } of places) {
    const now = overridden(list.parts[`uniforms:${group}`] ?? {}, group, overrides)[uniform];
    if (now?.length !== numbers.length || now.every((number, i) => number === numbers[i])) continue;
    const holder = address.slice(0, -1).reduce((node, step) => node[step], file.effect);
    const step = address[address.length - 1];
    if (Array.isArray(holder[step]) || now.length === 3) holder[step] = now;
    else holder[step] = now.length === 4 ? { $type: "color", rgba: now } : now[0];
  }
  return JSON.stringify(file, null, 1);
}
