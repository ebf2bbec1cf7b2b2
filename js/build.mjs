// Bundles js/ into the Python package. With --check, fails instead if the committed bundles are stale.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, relative } from "node:path";
import { build } from "esbuild";

// anywidget sends the module with every view.
const LIMIT = 60_000;
// CodeMirror travels only with a shader editor, and Preact only with a panel. A page holds a view and a panel.
const LIMITS = { "editor.js": 400_000, "panel.js": 80_000, "page.js": 120_000 };

const { outputFiles } = await build({
  entryPoints: [
    { in: "js/widget/index.ts", out: "widget" },
    { in: "js/ui/viewer.css", out: "widget" },
    { in: "js/page/index.tsx", out: "page" },
    { in: "js/page/page.css", out: "page" },
    { in: "js/panel/index.tsx", out: "panel" },
    { in: "js/panel/panel.css", out: "panel" },
    { in: "js/editor/index.ts", out: "editor" },
    { in: "js/editor/editor.css", out: "editor" },
  ],
  outdir: "notebook_particles/widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome105", "firefox110", "safari16"],
  write: false,
});

for (const { path, text } of outputFiles) {
  const name = relative(".", path);
  const content = text.replace("BUNDLE_HASH", createHash("sha256").update(text).digest("hex").slice(0, 12));
  const limit = LIMITS[basename(path)] ?? LIMIT;
  if (Buffer.byteLength(content) > limit) fail(`${name} is over ${limit} bytes.`);
  if (!process.argv.includes("--check")) writeFileSync(path, content);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== content)
    fail(`${name} is stale: npm run build`);
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}
