export const STAGES = ["vertex", "fragment"] as const;
export type Stage = (typeof STAGES)[number];

export interface Diagnostic {
  stage: Stage;
  /** From 1, or 0 for the shader as a whole. */
  line: number;
  message: string;
}

/** The synced state of notebook_particles/widget/editor/code.py, which explains each key. */
export interface State extends Record<Stage, string> {
  stage: Stage;
  layers: string[];
  chosen: number;
  problems: Diagnostic[];
  edited: Stage[];
  _folded: string[];
  _opened: number;
  _restores: number;
}
