// Runs before a page's own scripts, and records what they do with WebGL and with page-wide listeners.
(() => {
  const spy = {
    contexts: [],
    live: new Set(),
    draws: 0,
    modes: new Set(),
    uploads: 0,
    listeners: 0,
    gauges: 0,
  };
  globalThis.spy = spy;

  function after(owner, name, record) {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      record.call(this, args, result);
      return result;
    };
  }

  const gl = WebGLRenderingContext.prototype;
  for (const kind of ["Buffer", "Texture", "Program", "Shader", "Framebuffer", "Renderbuffer"]) {
    after(gl, `create${kind}`, (_, object) => spy.live.add(object));
    after(gl, `delete${kind}`, ([object]) => spy.live.delete(object));
  }
  for (const name of ["drawArrays", "drawElements"]) {
    after(gl, name, ([mode]) => {
      spy.draws++;
      spy.modes.add(mode);
    });
  }
  for (const name of ["bufferData", "texImage2D"]) after(gl, name, () => spy.uploads++);
  // A pass of a cache ends by reading its progress from a target of 256 x 1.
  after(gl, "readPixels", ([, , width, height]) => width === 256 && height === 1 && spy.gauges++);
  after(gl, "useProgram", function () {
    if (!spy.contexts.includes(this)) spy.contexts.push(this);
  });

  for (const Observer of [ResizeObserver, IntersectionObserver]) {
    const ours = new WeakSet();
    after(Observer.prototype, "observe", function ([node]) {
      if (!(node instanceof HTMLCanvasElement)) return;
      ours.add(this);
      spy.listeners++;
    });
    after(Observer.prototype, "disconnect", function () {
      if (ours.delete(this)) spy.listeners--;
    });
  }
  after(document, "addEventListener", ([type, , options]) => {
    if (type !== "visibilitychange") return;
    spy.listeners++;
    options?.signal?.addEventListener("abort", () => spy.listeners--);
  });
})();
