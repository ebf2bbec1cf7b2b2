// Sends a dropped or chosen file to upload.py. Each piece waits for the answer to the one before.
const PIECE = 2 * 2 ** 20;
const PROMPT = "Drop an image here, or browse\u2026";

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: PROMPT });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  input.accept = "image/*";
  el.append(button, input);
  let upload = null;

  async function sendPiece() {
    const { id, file, offset } = upload;
    button.textContent = `Sending ${file.name}: ${Math.round((100 * offset) / (file.size || 1))}%`;
    try {
      const bytes = await file.slice(offset, offset + PIECE).arrayBuffer();
      model.send({ id, name: file.name, size: file.size, offset }, undefined, [bytes]);
    } catch {
      button.textContent = `Cannot read ${file.name}. Try another\u2026`;
    }
  }

  function start(file) {
    if (!file) return;
    upload = { id: String(Math.random()), file, offset: 0 };
    sendPiece();
  }

  function answered({ id, more }) {
    if (id !== upload?.id) return;
    upload.offset += PIECE;
    if (more) sendPiece();
    else button.textContent = PROMPT;
  }

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    start(input.files[0]);
    input.value = ""; // So that the same file can be chosen again.
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    button.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation(); // The notebook would take the file as well.
      button.classList.toggle("nbp-over", type === "dragover");
      if (type === "drop") start(event.dataTransfer.files[0]);
    });
  }
  model.on("msg:custom", answered);
  return () => model.off("msg:custom", answered);
}

export default { render };
