// Handles and outlines, in an SVG over the canvas. So no capture or download can hold them.
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { axes, heightAt } from "../../camera/matrices";
import { add, dot, length, scale, subtract, unit } from "../../camera/vector";
import type { Camera, Vec3 } from "../../drawlist";
import { element } from "../../ui/dom";
import { drag, focus } from "../input";
import { rounded } from "../numbers";
import type { Change, Store } from "../store";
import { circle, gizmosOf } from "./gizmos";

const COLORS = { own: "#ffffff", force: "#5fd4ff", launch: "#ffd24d" };
const SHADOW = "rgb(0 0 0 / 55%)";
const ARROW_PIXELS = 90;
// A launch arrow is never shorter, so that its tip can be told from its start.
const STUB_PIXELS = 26;
const SEARCH_MS = 200;

/** The overlay of the view nearest before `node`. In marimo, each widget is inside a shadow root. */
function overlayBeside(node: Node | null): Element | null {
  const inside = (root: Element | ShadowRoot): Element | null =>
    root.querySelector(".nbp-overlay") ??
    [root, ...root.querySelectorAll("*")].reduce<Element | null>((found, it) => {
      const shadow = (it as Element).shadowRoot;
      return found ?? (shadow && inside(shadow));
    }, null);
  for (let at = node; at; at = at.parentNode ?? (at as ShadowRoot).host) {
    const before = (at as Element).previousElementSibling;
    const found = before && inside(before);
    if (found || (at.parentElement?.classList.contains("nbp-controls") ?? false)) return found;
  }
  return null;
}

export function Handles({ store, panel }: { store: Store; panel: HTMLElement }) {
  useLayoutEffect(() => {
    const layer = element("div", { class: "nbp-handles", style: "position:absolute;inset:0" });
    const arrow: ArrowScale = { layer: null, seconds: 1, dragging: false };
    let size = { width: 0, height: 0 };
    const draw = () => {
      const { camera } = store.channel;
      render(camera && size.height ? <Overlay {...{ store, panel, camera, arrow, ...size }} /> : null, layer);
    };
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      size = { width: contentRect.width, height: contentRect.height };
      draw();
    });
    // The view is a widget of its own, which the host may show later, or show anew.
    const attach = () => layer.isConnected || (panel.isConnected && overlayBeside(panel)?.append(layer));
    const search = setInterval(attach, SEARCH_MS);
    attach();
    resizes.observe(layer);
    for (const listeners of [store.listeners, store.channel.follow]) listeners.add(draw);
    return () => {
      for (const listeners of [store.listeners, store.channel.follow]) listeners.delete(draw);
      clearInterval(search);
      resizes.disconnect();
      layer.remove();
    };
  }, [store, panel]);
  return null;
}

/** The launch arrow reaches where a particle would be after this many `seconds`. */
interface ArrowScale {
  layer: number | null;
  seconds: number;
  dragging: boolean;
}

interface OverlayProps {
  store: Store;
  panel: HTMLElement;
  camera: Camera;
  arrow: ArrowScale;
  width: number;
  height: number;
}

function Overlay({ store, panel, camera, arrow, width, height }: OverlayProps) {
  const { right, up, back } = axes(camera);
  const depthOf = (point: Vec3) => dot(back, subtract(camera.eye, point));
  const inFront = (point: Vec3) => camera.height !== null || depthOf(point) >= camera.near;
  const unitsPerPixel = (point: Vec3) => heightAt(camera, depthOf(point)) / height;
  const project = (point: Vec3) => {
    const [offset, size] = [subtract(point, camera.eye), unitsPerPixel(point)];
    return [width / 2 + dot(right, offset) / size, height / 2 - dot(up, offset) / size];
  };
  /** A line's path, cut where it passes behind the camera. */
  const path = (line: Vec3[]) =>
    line
      .slice(1)
      .map((b, i) => {
        const a = line[i];
        if (!inFront(a) && !inFront(b)) return "";
        const cut = () =>
          add(a, scale(subtract(b, a), (camera.near - depthOf(a)) / (depthOf(b) - depthOf(a))));
        const start = i && inFront(a) ? "" : `M${project(inFront(a) ? a : cut())}`;
        return `${start}L${project(inFront(b) ? b : cut())}`;
      })
      .join("");
  const stroke = (lines: Vec3[][], color: string, opacity: number, thickness = 1) => {
    const d = lines.map(path).join("");
    return (
      <g opacity={opacity} fill="none" stroke-linejoin="round" stroke-linecap="round">
        <path d={d} stroke={SHADOW} stroke-width={thickness + 1.5} />
        <path d={d} stroke={color} stroke-width={thickness} />
      </g>
    );
  };
  /** It moves parallel to the picture. `changes` gets how far, and the size of a pixel there. */
  const handle = (
    name: string,
    at: Vec3,
    color: string,
    filled: boolean,
    changes: (by: Vec3, grain: number) => Change[],
  ) => {
    const [x, y] = project(at);
    const onPointerDown = (press: PointerEvent) => {
      const grain = unitsPerPixel(at);
      const follow = (event: PointerEvent) => {
        const [dx, dy] = [event.clientX - press.clientX, press.clientY - event.clientY];
        store.move(...changes(add(scale(right, dx * grain), scale(up, dy * grain)), grain));
      };
      arrow.dragging = true;
      // So that Ctrl+Z undoes the drag.
      focus(panel);
      drag(press, follow, () => {
        arrow.dragging = false;
        store.finish();
      });
    };
    return (
      inFront(at) && (
        <g
          key={name}
          data-handle={name}
          transform={`translate(${x} ${y})`}
          style="pointer-events:all;cursor:move;touch-action:none"
          onPointerDown={onPointerDown}
        >
          <title>{`Drag to change the ${name}`}</title>
          <circle r={matchMedia("(pointer: coarse)").matches ? 18 : 10} fill="none" />
          <circle r="5.5" fill="none" stroke={SHADOW} stroke-width="4" />
          <circle r="5.5" fill={filled ? color : "none"} stroke={color} stroke-width="1.75" />
        </g>
      )
    );
  };

  const { points, outlines, launch } = gizmosOf(store, (height * unitsPerPixel(camera.target)) / 3);
  const launchArrow = () => {
    if (!launch || !inFront(launch.from)) return null;
    const { from, velocity, spread } = launch;
    const [speed, pixel] = [length(velocity), unitsPerPixel(from)];
    const pixels = (speed * arrow.seconds) / pixel;
    if (
      !arrow.dragging &&
      (arrow.layer !== store.sheet.layer || pixels > height / 2 || (speed && pixels < STUB_PIXELS))
    ) {
      Object.assign(arrow, {
        layer: store.sheet.layer,
        seconds: speed ? (Math.min(ARROW_PIXELS, height / 4) * pixel) / speed : 0.5,
      });
    }
    const { seconds } = arrow;
    const reach = speed ? scale(velocity, seconds) : scale(up, STUB_PIXELS * pixel);
    const tip = add(from, reach);
    const rim =
      speed && spread && spread < Math.PI / 2
        ? circle(add(from, scale(reach, Math.cos(spread))), unit(reach), length(reach) * Math.sin(spread))
        : [];
    const edges = rim.length ? [0, 12, 24, 36].map((i) => [from, rim[i]]) : [];
    return (
      <g>
        {stroke([rim, ...edges], COLORS.launch, 0.35)}
        {stroke([[from, tip]], COLORS.launch, speed ? 0.95 : 0.4, 1.5)}
        {handle("velocity", tip, COLORS.launch, speed > 0, (by, grain) =>
          launch.changed(add(speed ? velocity : scale(reach, 1 / seconds), scale(by, 1 / seconds)), (it) =>
            rounded(it, grain / seconds),
          ),
        )}
      </g>
    );
  };
  const linesOf = (force: boolean) => outlines.filter((it) => it.force === force).map(({ line }) => line);
  return (
    <svg width={width} height={height} style="display:block" role="img" aria-label="Handles">
      {stroke(linesOf(true), COLORS.force, 0.45)}
      {stroke(linesOf(false), COLORS.own, 0.6)}
      {launchArrow()}
      {[...points]
        .reverse()
        .map(({ name, at, force, moved }) =>
          handle(name, at, force ? COLORS.force : COLORS.own, false, (by, grain) =>
            moved(add(at, by), (it) => rounded(it, grain)),
          ),
        )}
    </svg>
  );
}
