import type { GL } from "./context";

type Setter = (value: number[]) => void;

export interface Program {
  handle: WebGLProgram;
  attributes: Map<string, number>;
  uniforms: Map<string, Setter>;
}

export interface ShaderProblem {
  draw: string;
  stage: "vertex" | "fragment" | "link";
  log: string;
}

export class ShaderError extends Error {
  constructor(
    readonly problem: ShaderProblem,
    source = "",
  ) {
    const lines = source.split("\n");
    const log = problem.log.replace(/^ERROR: \d+:(\d+):.*$/gm, (entry, line) =>
      lines[line - 1] ? `${entry}\n  ${line} | ${lines[line - 1].trim()}` : entry,
    );
    const what =
      problem.stage === "link" ? "shaders do not link" : `${problem.stage} shader does not compile`;
    super(`The ${what}.\n${log}`);
  }
}

/** `firstAttribute` gets location 0, which desktop drivers emulate slowly unless it is an array. */
export function createProgram(
  gl: GL,
  draw: string,
  sources: { vertex: string; fragment: string },
  firstAttribute: string | undefined,
): Program {
  const handle = gl.createProgram();
  const shaders = (["vertex", "fragment"] as const).map((stage) => {
    const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, sources[stage]);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return { stage, shader };
  });
  try {
    if (firstAttribute) gl.bindAttribLocation(handle, 0, firstAttribute);
    gl.linkProgram(handle);
    if (gl.getProgramParameter(handle, gl.LINK_STATUS)) return describe(gl, handle);
    const failed = shaders.find(({ shader }) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    const log = (failed ? gl.getShaderInfoLog(failed.shader) : gl.getProgramInfoLog(handle)) ?? "";
    gl.deleteProgram(handle);
    const problem = { draw, stage: failed?.stage ?? "link", log: log.replaceAll("\0", "").trim() } as const;
    throw new ShaderError(problem, failed && sources[failed.stage]);
  } finally {
    for (const { shader } of shaders) gl.deleteShader(shader);
  }
}

function describe(gl: GL, handle: WebGLProgram): Program {
  const program: Program = { handle, attributes: new Map(), uniforms: new Map() };
  for (let i = gl.getProgramParameter(handle, gl.ACTIVE_ATTRIBUTES); i--; ) {
    const { name } = gl.getActiveAttrib(handle, i) as WebGLActiveInfo;
    program.attributes.set(name, gl.getAttribLocation(handle, name));
  }
  for (let i = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); i--; ) {
    const { name, type } = gl.getActiveUniform(handle, i) as WebGLActiveInfo;
    program.uniforms.set(
      name.replace(/\[0\]$/, ""),
      unlessSet(setter(gl, type, gl.getUniformLocation(handle, name))),
    );
  }
  return program;
}

/** Sorted draws take many turns in a frame, and most of their values stay the same. */
function unlessSet(set: Setter): Setter {
  let last: number[] = [];
  return (value) => {
    if (value !== last && (value.length !== last.length || value.some((number, i) => number !== last[i])))
      set(value);
    last = value;
  };
}

function setter(gl: GL, type: number, location: WebGLUniformLocation | null): Setter {
  switch (type) {
    case gl.FLOAT:
      return (value) => gl.uniform1fv(location, value);
    case gl.FLOAT_VEC2:
      return (value) => gl.uniform2fv(location, value);
    case gl.FLOAT_VEC3:
      return (value) => gl.uniform3fv(location, value);
    case gl.FLOAT_VEC4:
      return (value) => gl.uniform4fv(location, value);
    case gl.FLOAT_MAT2:
      return (value) => gl.uniformMatrix2fv(location, false, value);
    case gl.FLOAT_MAT3:
      return (value) => gl.uniformMatrix3fv(location, false, value);
    case gl.FLOAT_MAT4:
      return (value) => gl.uniformMatrix4fv(location, false, value);
    case gl.INT_VEC2:
    case gl.BOOL_VEC2:
      return (value) => gl.uniform2iv(location, value);
    case gl.INT_VEC3:
    case gl.BOOL_VEC3:
      return (value) => gl.uniform3iv(location, value);
    case gl.INT_VEC4:
    case gl.BOOL_VEC4:
      return (value) => gl.uniform4iv(location, value);
    default:
      return (value) => gl.uniform1iv(location, value);
  }
}

/** Uniforms that the program does not use are ignored. */
export function setUniforms(program: Program, uniforms: Record<string, number[]>, suffix = ""): void {
  for (const name in uniforms) program.uniforms.get(name + suffix)?.(uniforms[name]);
}
