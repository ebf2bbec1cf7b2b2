// The environment that Colab gives a custom widget manager. colab.py carries its messages to and from a kernel.
globalThis.colab = (() => {
  const models = new Map();
  const outbox = [];
  let manager;

  const decode = (text) => Uint8Array.fromBase64(text).buffer;

  /** A comm. Each reader of `messages` gets all that come after it starts. */
  function channel(id) {
    const readers = new Set();
    const comm = {
      async send(data, options) {
        const buffers = (options?.buffers ?? []).map((buffer) => new Uint8Array(buffer).toBase64());
        outbox.push({ id, data, buffers });
      },
      close() {},
      get messages() {
        return new ReadableStream({ start: (reader) => void readers.add(reader) });
      },
    };
    return { comm, readers };
  }

  function merge(state, { state: changes, buffer_paths: paths }, buffers) {
    Object.assign(state, structuredClone(changes));
    paths.forEach((path, i) => {
      path.slice(0, -1).reduce((node, key) => node[key], state)[path.at(-1)] = buffers[i];
    });
  }

  async function getModelState(id) {
    const { state, comm } = models.get(id);
    return {
      modelName: state._model_name,
      modelModule: state._model_module,
      modelModuleVersion: state._model_module_version,
      state: { ...state },
      comm,
    };
  }

  async function receive({ kind, content, buffers: encoded }) {
    const { comm_id: id, data } = content;
    const buffers = encoded.map(decode);
    if (kind === "comm_open") models.set(id, { state: {}, ...channel(id) });
    const model = models.get(id);
    if (kind === "comm_open" || data?.method === "update") merge(model.state, data, buffers);
    if (kind === "comm_msg") for (const reader of model.readers) reader.enqueue({ data, buffers });
    if (kind === "comm_close") for (const reader of model.readers) reader.close();
    if (kind === "display_data" || kind === "execute_result") {
      const type = "application/vnd.jupyter.widget-view+json";
      manager ??= (await import(`${location.origin}/manager.js`)).createWidgetManager({ getModelState });
      await manager.render(data[type].model_id, document.body.appendChild(document.createElement("div")));
    }
  }

  return async (json) => {
    for (const message of JSON.parse(json)) await receive(message);
    return JSON.stringify(outbox.splice(0));
  };
})();
