"""Keys pressed in a widget, in real JupyterLab."""

from .chromium import pass_frames, wait_until

CELLS = """() => {
    const { content, model } = jupyterapp.shell.currentWidget;
    return [content.activeCellIndex, [...model.cells].map(cell => [cell.type, cell.sharedModel.source])];
}"""
EDITOR = """import notebook_particles as nbp
runs = globals().get("runs", 0) + 1
editor = nbp.Effect(nbp.Emitter(count=1), width=400, height=100).shader_editor()
editor.view.playing = False
editor"""
CONTROLS = """import notebook_particles as nbp
controls = nbp.Effect(nbp.Emitter(count=9, velocity=nbp.Cone()), width=100, height=100).controls()
controls.view.playing = False
controls"""
PLACES = {
    "picture": ".nbp-viewer canvas",
    "button": "[aria-label='Step forward']",
    "scrubber": ".nbp-bar input",
    "label": ".nbp-time",
    "tab": ".nbp-stage-tab",
    "disabled button": ".nbp-verdict",
    "text": "[aria-label='vertex shader'] .cm-line",
}


def click(page, place):
    page.locator(PLACES[place]).first.click(force=True)
    pass_frames(page)


def test_no_plain_key_edits_the_notebook(lab):
    notebook = lab.open("1", EDITOR, "2")
    notebook.run(1)
    page = notebook.page
    before = page.evaluate(CELLS)
    for place in PLACES:
        click(page, place)
        for key in [*"xrmabddjz", "Shift+M", "Shift+ArrowDown", "ArrowUp"]:
            page.keyboard.press(key)
        pass_frames(page)
        assert page.evaluate(CELLS) == before, place

    # Outside the widget the same key does cut a cell.
    page.locator(".jp-InputPrompt").first.click()
    page.keyboard.press("x")
    wait_until(lambda: len(page.evaluate(CELLS)[1]) == 2)


def test_no_key_in_the_panel_edits_the_notebook_even_when_its_control_goes(lab):
    notebook = lab.open("1", CONTROLS, "2")
    notebook.run(1)
    page = notebook.page
    before = page.evaluate(CELLS)
    places = [".nbp-label span", ".nbp-thumb", ".nbp-entry", ".nbp-dial", ".nbp-tabs button", ".nbp-switch"]
    for place in [*places, "[aria-label=Undo]", ".nbp-revert", ".nbp-branch", ".nbp-kind"]:
        page.locator(place).first.click(force=True)
        for keys in (["Delete", "Control+z"], [*"xrmabddjz", "Shift+M", "Shift+ArrowDown", "ArrowUp"]):
            notebook.evaluate()  # The kernel's answer may remove the control that has the focus.
            pass_frames(page, 2)
            for key in keys:
                page.keyboard.press(key)
        assert page.evaluate(CELLS) == before, place


def test_the_notebook_still_saves_and_runs(lab):
    notebook = lab.open(EDITOR, "2")
    notebook.run(0)
    page = notebook.page
    for runs, place in enumerate(["picture", "button", "text"], start=2):
        mark = f"saved_from_{place}"
        page.evaluate("s => jupyterapp.shell.currentWidget.model.cells.get(1).sharedModel.setSource(s)", mark)
        click(page, place)
        page.keyboard.press("Control+s")
        wait_until(lambda mark=mark: mark in (lab.root / notebook.name).read_text())
        old = notebook.canvas().element_handle()
        page.keyboard.press("Shift+Enter")
        wait_until(lambda runs=runs: notebook.evaluate("runs") == runs)
        wait_until(lambda old=old: not old.evaluate("node => node.isConnected"))
