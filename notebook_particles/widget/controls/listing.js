// The "Copy as code" button: asks listing.py for the code, copies it and shows it.
const LABEL = "Copy as code";

async function copy(text, near) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP have no navigator.clipboard.
    const area = Object.assign(document.createElement("textarea"), { value: text });
    near.append(area);
    area.select();
    const done = document.execCommand("copy");
    area.remove();
    return done;
  }
}

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: LABEL });
  button.className = "jupyter-button";
  button.title = "Copy the Python that rebuilds this effect";
  const code = Object.assign(document.createElement("pre"), { tabIndex: 0 });
  el.append(button, code);
  let asked = "";

  function show() {
    code.textContent = model.get("text");
    code.hidden = !code.textContent;
  }

  async function answered(message) {
    if (message.id !== asked) return;
    const copied = await copy(message.code, el);
    button.textContent = copied ? "Copied" : "Copy it below";
    if (!copied) {
      code.textContent = message.code;
      getSelection().selectAllChildren(code);
    }
    setTimeout(() => {
      button.textContent = LABEL;
    }, 2000);
  }

  button.addEventListener("click", () => {
    asked = String(Math.random());
    model.send({ id: asked });
  });
  model.on("change:text", show);
  model.on("msg:custom", answered);
  show();
  return () => {
    model.off("change:text", show);
    model.off("msg:custom", answered);
  };
}

export default { render };
