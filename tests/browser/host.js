// The least that an anywidget host must do. stage.py carries its messages to and from the Python widgets.
(() => {
  const models = new Map();
  const outbox = [];

  const decode = (text) => {
    // Jupyter gives no alignment, so neither does this.
    const bytes = Uint8Array.fromBase64(`AAAA${text}`);
    return new DataView(bytes.buffer, 3);
  };

  class Model {
    state = {};
    unsaved = {};
    listeners = [];
    widget_manager = { get_model: async (id) => models.get(id) };

    constructor(id) {
      this.id = id;
    }

    get(key) {
      return this.state[key];
    }

    set(key, value) {
      this.unsaved[key] = value;
      this.assign({ [key]: value });
    }

    save_changes() {
      outbox.push({ id: this.id, data: { method: "update", state: this.unsaved }, buffers: [] });
      this.unsaved = {};
    }

    send(content, _, buffers = []) {
      const encoded = buffers.map((buffer) => new Uint8Array(buffer).toBase64());
      outbox.push({ id: this.id, data: { method: "custom", content }, buffers: encoded });
    }

    on(event, callback) {
      this.listeners.push({ event, callback });
    }

    off(event, callback) {
      this.listeners = this.listeners.filter((it) => it.event !== event || it.callback !== callback);
    }

    emit(event, ...content) {
      for (const it of this.listeners) if (it.event === event) it.callback(...content);
    }

    assign(state) {
      const changed = Object.keys(state).filter((key) => state[key] !== this.state[key]);
      Object.assign(this.state, state);
      for (const key of changed) this.emit(`change:${key}`);
    }
  }

  async function receive({ id, data, buffers }) {
    data.buffer_paths?.forEach((path, i) => {
      path.slice(0, -1).reduce((node, key) => node[key], data.state)[path.at(-1)] = decode(buffers[i]);
    });
    if (data.method === "open") models.set(id, new Model(id));
    const model = models.get(id);
    if (data.method === "open" || data.method === "update") {
      model._state_lock = data.state;
      model.assign(data.state);
      model._state_lock = null;
    }
    if (data.method === "custom") model.emit("msg:custom", data.content, buffers.map(decode));
    if (data.method === "open" && model.get("_esm")) {
      const module = await import(
        URL.createObjectURL(new Blob([model.get("_esm")], { type: "text/javascript" }))
      );
      document.querySelector("style").textContent = model.get("_css");
      model.widget = module.default();
      model.cleanups = [model.widget.initialize({ model })];
    }
    if (data.method === "render") {
      const el = Object.assign(document.createElement("div"), { id: `view-${id}` });
      document.body.append(el);
      model.cleanups.push(model.widget.render({ model, el }), () => el.remove());
    }
    if (data.method === "close") {
      for (const cleanup of model.cleanups ?? []) cleanup();
      models.delete(id);
    }
  }

  globalThis.host = {
    models,
    async exchange(json) {
      for (const message of JSON.parse(json)) await receive(message);
      return JSON.stringify(outbox.splice(0));
    },
  };
})();
