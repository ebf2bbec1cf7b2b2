// Outlines on a 16 x 16 grid. Those that start with "!" are filled too.
const PATHS = {
  play: "!M4.5 3v10L13 8z",
  pause: "!M4.25 3.25h1.5v9.5h-1.5zM10.25 3.25h1.5v9.5h-1.5z",
  back: "!M12 4.25v7.5L6.5 8zM4 4v8",
  forward: "!M4 4.25v7.5L9.5 8zM12 4v8",
  fit: "M8 1.75v2.5M8 11.75v2.5M1.75 8h2.5M11.75 8h2.5M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM8 8h.01",
  reset: "M2.75 2.75v3.5h3.5M3.1 6.2A5.2 5.2 0 1 1 3.2 10",
  download: "M8 2.5V10M5 7.25l3 3 3-3M2.75 11v2.25h10.5V11",
  fullscreen: "M2.75 6V2.75H6M10 2.75h3.25V6M13.25 10v3.25H10M6 13.25H2.75V10",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const create = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [create("svg"), create("path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name].replace("!", ""));
  path.setAttribute("fill", PATHS[name].startsWith("!") ? "currentColor" : "none");
  svg.append(path);
  return svg;
}
