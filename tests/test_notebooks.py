"""Every notebook runs from top to bottom in a kernel of its own, as it is handed out."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(path for path in ROOT.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_it_holds_no_outputs_and_runs_cleanly(path, tmp_path, monkeypatch):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert (
        not any(cell.outputs or cell.execution_count for cell in cells) and "widgets" not in notebook.metadata
    )

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute()

    # An error under `interact` stops nothing: it goes into an output widget.
    saved = notebook.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json", {})
    holders = [*cells, *(widget["state"] for widget in saved.get("state", {}).values())]
    outputs = [output for holder in holders for output in holder.get("outputs", ())]
    assert [o for o in outputs if o["output_type"] == "error" or "Warning" in o.get("text", "")] == []
