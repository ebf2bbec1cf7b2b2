// Draws a pass in the order that its `Sort` asks for, as headless/sorting/plan.py does.
import type { Blobs, Pass, Sort } from "../../drawlist";
import type { GL } from "../../gl/context";
import type { ResourceScope } from "../../gl/pool";
import { bindTarget, readPixels, takeTarget } from "../../gl/target";
import type { Call, Group, LoadedDraw, Painter, PassContext } from "../draw";
import { type Batch, depthOrder } from "./order";

/** In radians. */
const HEAD_ON = 1e-9;
const SMALLEST_SIDE = 32;

/** A pass's sorted draws. Each group's rows are now those that are drawn, from far to near. */
export interface Plan {
  groups: Group[];
  calls: Batch[];
}

function isNeedless({ shortcuts }: Sort, { frame, supplied: { u_view } }: PassContext): boolean {
  const isHeadOn = Math.max(Math.abs(u_view[2]), Math.abs(u_view[6])) < HEAD_ON;
  return shortcuts.some(
    ({ head_on, uniforms }) =>
      (isHeadOn || !head_on) && !frame.overrides.some(({ uniform }) => uniforms.includes(uniform)),
  );
}

/** Each sprite's depth, as a pixel. It waits for the GPU. */
function measure(gl: GL, scope: ResourceScope, count: number, probe: (side: number) => void): Uint32Array {
  const side = Math.max(SMALLEST_SIDE, 2 ** Math.ceil(Math.log2(count) / 2));
  const shape = { width: side, height: side, type: gl.UNSIGNED_BYTE, depth: false };
  bindTarget(gl, takeTarget(gl, scope, "depths", shape), [0, 0, 0, 0]);
  probe(side);
  return new Uint32Array(readPixels(gl, side, Math.ceil(count / side)).buffer);
}

/** Null if the pass is right as it is. It binds a target of its own, which it holds in `scope`. */
export function plan(
  gl: GL,
  scope: ResourceScope,
  { sort }: Pass,
  draws: Map<string, LoadedDraw>,
  context: PassContext,
  blobs: Blobs,
): Plan | null {
  if (!sort || isNeedless(sort, context)) return null;
  const sorted = sort.draws.map((id) => draws.get(id) as LoadedDraw);
  const groups = sorted.flatMap((draw) => draw.groups(context, blobs));
  const additive = groups.map(({ draw }) => sort.additive.includes(draw.id));
  const count = groups.reduce((sum, { rows }) => sum + rows.length, 0);
  if (!count || additive.every(Boolean)) return null;

  const [rows, groupOf] = [new Uint32Array(count), new Uint32Array(count)];
  let at = 0;
  for (const [number, group] of groups.entries()) {
    rows.set(group.rows, at);
    groupOf.fill(number, at, at + group.rows.length);
    at += group.rows.length;
  }
  const pixels = measure(gl, scope, count, (side) => {
    const slots = { next: 0, side };
    for (const draw of sorted) draw.measureDepths(context, blobs, sort.probe, slots);
  });
  const order = depthOrder(
    pixels,
    groupOf,
    groups.map(({ draw }) => draw),
    additive,
  );
  if (!order) return null;

  const lists = groups.map((group) => new Uint32Array(group.rows.length));
  const sizes = new Uint32Array(groups.length);
  for (let rank = 0; rank < order.sprites.length; rank++) {
    const sprite = order.sprites[rank];
    lists[groupOf[sprite]][sizes[groupOf[sprite]]++] = rows[sprite];
  }
  return {
    groups: groups.map((group, i) => ({ ...group, rows: lists[i].subarray(0, sizes[i]) })),
    calls: order.calls,
  };
}

/** Make a pass's draws into the bound target. */
export function paintPass(
  pass: Pass,
  plan: Plan | null,
  draws: Map<string, LoadedDraw>,
  context: PassContext,
  blobs: Blobs,
): void {
  const sorted = (plan && pass.sort?.draws) || [];
  for (const id of pass.draws) {
    if (!sorted.includes(id)) draws.get(id)?.paint(context, blobs);
    else if (plan && id === sorted[0]) paintSorted(plan, context, blobs);
  }
}

function paintSorted({ groups, calls }: Plan, context: PassContext, blobs: Blobs): void {
  // Each draw's groups lie one after another in its index buffer. `places` says where each goes on.
  const places: number[] = [];
  const painters: Painter[] = [];
  for (const draw of new Set(groups.map((group) => group.draw))) {
    const own = [...groups.keys()].filter((i) => groups[i].draw === draw);
    const rows = new Uint32Array(own.reduce((sum, i) => sum + groups[i].rows.length, 0));
    let at = 0;
    for (const i of own) {
      rows.set(groups[i].rows, at);
      places[i] = at;
      at += groups[i].rows.length;
    }
    const painter = draw.painter(context, blobs, rows);
    for (const i of own) painters[i] = painter;
  }
  for (let start = 0, end = 0; start < calls.length; start = end) {
    const painter = painters[calls[start][0]];
    const turn: Call[] = [];
    for (; end < calls.length && painters[calls[end][0]] === painter; end++) {
      const [group, count] = calls[end];
      turn.push([groups[group].run, [places[group], count]]);
      places[group] += count;
    }
    painter(turn);
  }
}
