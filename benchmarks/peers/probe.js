// Times "a new picture is on screen" in the same way for every library, knowing none of them.
(() => {
  const QUIET_MS = 300;
  const probe = { delay: 0, picture: null };
  globalThis.probe = probe;
  let onPicture = null;
  let lastContext = null;
  let drewAt = 0;
  let moves = 0;

  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const kernel = () => jupyterapp.shell.currentWidget.sessionContext.session.kernel;

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (probe.delay) setTimeout(() => send.call(this, data), probe.delay);
    else send.call(this, data);
  };

  // A new observation is reported just before the browser next paints, when a WebGL canvas can still be read.
  const beforePaint = new ResizeObserver(() => {
    beforePaint.disconnect();
    if (onPicture) look();
  });
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ["drawArrays", "drawElements"]) {
      const draw = prototype[name];
      prototype[name] = function (...args) {
        draw.apply(this, args);
        [lastContext, drewAt] = [this, performance.now()];
        if (onPicture) probe.onDraw();
      };
    }
  }

  const copy = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

  const shown = () =>
    [...document.querySelectorAll(".jp-OutputArea canvas")].find(({ clientWidth }) => clientWidth > 600);

  /** Reading the pixels waits for the GPU. They count if they show particles, and are not the last picture. */
  function look() {
    const canvas = shown();
    if (!canvas) return;
    Object.assign(copy.canvas, { width: canvas.width, height: canvas.height });
    copy.drawImage(canvas, 0, 0);
    // A band across the middle is enough to tell pictures apart, and quick to compare.
    const { data } = copy.getImageData(0, canvas.height / 2, canvas.width, 16);
    const now = performance.now();
    const blue = data.some((value, index) => index % 4 === 2 && value > data[index - 2] + 32);
    if (!blue || probe.picture?.every((value, index) => value === data[index])) return;
    probe.picture = data;
    onPicture(now);
  }

  /** Milliseconds from `action` to the next new picture. */
  async function time(action) {
    const start = performance.now();
    const end = await new Promise((resolve) => {
      onPicture = resolve;
      action();
    });
    onPicture = null;
    return end - start;
  }

  function nudge(key) {
    const handle = document.querySelector(".benchmark-slider .noUi-handle");
    // Our panel has a field for each axis, which the up and down arrows step.
    const field = document.querySelector('[aria-label="acceleration y"]');
    const pressed = handle ? key : { ArrowRight: "ArrowUp", ArrowLeft: "ArrowDown" }[key];
    (handle ?? field).dispatchEvent(new KeyboardEvent("keydown", { key: pressed, cancelable: true }));
  }

  /** Let the kernel and the GPU finish what the last action began, then start anywhere within a frame. */
  async function settle() {
    await kernel().requestExecute({ code: "", silent: true }).done;
    let seen;
    do {
      seen = drewAt;
      await sleep(QUIET_MS + (Math.random() * 1000) / 60);
    } while (seen !== drewAt);
  }

  Object.assign(probe, {
    onDraw: () => beforePaint.observe(document.body),

    async runCell(index) {
      jupyterapp.shell.currentWidget.content.activeCellIndex = index;
      await settle();
      probe.picture = null;
      return time(() => jupyterapp.commands.execute("notebook:run-cell"));
    },

    /** Milliseconds to the first new picture, and to the exact one. A canvas that shows a draft is `aria-busy`. */
    async slide(delay) {
      probe.delay = delay;
      await settle();
      const start = performance.now();
      const first = await time(() => nudge(moves++ % 2 ? "ArrowLeft" : "ArrowRight"));
      let exact = first;
      while (shown().getAttribute("aria-busy") === "true") {
        exact = performance.now() - start + (await time(() => {}));
      }
      return [first, exact];
    },

    /** When each picture came while the kernel ran `code`. They are read at once, not at the next paint. */
    async play(code) {
      await settle();
      const times = [];
      onPicture = (now) => times.push(now);
      probe.onDraw = () => queueMicrotask(look);
      await kernel().requestExecute({ code, silent: true }).done;
      await settle();
      return times;
    },

    png: () => copy.canvas.toDataURL(),
    renderer() {
      return lastContext.getParameter(
        lastContext.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL,
      );
    },
  });
})();
