"""The shader lab and the overlays in real browsers."""

import numpy as np
import pytest
from playwright.sync_api import expect

import notebook_particles as nbp
from notebook_particles.glsl import lint
from tests.edited_shaders import REFUSED_BY_WEBGL, TAKEN_BY_WEBGL, edited, hand_written, program

from .chromium import PATIENCE, picture, wait_until

LINKS = """programs => {
    const gl = document.createElement("canvas").getContext("webgl");
    const links = Object.entries(programs).map(([name, { vertex, fragment }]) => {
        const program = gl.createProgram();
        for (const [kind, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
            const shader = gl.createShader(kind);
            gl.shaderSource(shader, text);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        return [name, gl.getProgramParameter(program, gl.LINK_STATUS)];
    });
    gl.getExtension("WEBGL_lose_context").loseContext();
    return Object.fromEntries(links);
}"""


def test_the_rules_for_webgl_agree_with_chromium(new_stage):
    stage = new_stage()  # Its shaders would count as leaks on the shared page.
    programs = REFUSED_BY_WEBGL | TAKEN_BY_WEBGL
    plain = TAKEN_BY_WEBGL["comparing"]
    programs["precision"] = {**plain, "fragment": plain["fragment"].replace("highp", "mediump")}
    programs["suffix"] = program("vertex", "x = 1.0f;")
    programs["version"] = {stage: text.replace("100", "330") for stage, text in plain.items()}
    ours = {
        name: not (any(lint.problems(text, s) for s, text in both.items()) or any(lint.link_problems(**both)))
        for name, both in programs.items()
    }
    assert stage.page.evaluate(LINKS, programs) == ours == {name: name in TAKEN_BY_WEBGL for name in programs}


def test_a_hand_written_shader_draws_the_same_and_is_counted(assert_parity, stage):
    # On whole pixels, since a bare square has no soft edge.
    x, y = np.mgrid[-0.8:0.3:0.2, -0.8:0.9:0.2].reshape(2, -1)
    emitter = hand_written(np.append(x, 5), np.append(y, 0))
    emitter.uniforms = {"u_speed": 1.2, "u_ink": (0.5, 1, 1)}
    effect = nbp.Effect(emitter, width=200, height=200)
    assert_parity(effect, 0.25)
    view = stage.show(effect, playing=False, time=0.25)
    expect(stage.find(view, ".nbp-bar")).to_contain_text(f"{len(x)} alive", timeout=PATIENCE * 1000)


@pytest.mark.parametrize("scale", [1, 2])
def test_overlays_draw_the_same(assert_parity, scale):
    overlays = [nbp.Paths(), nbp.Arrows(), nbp.Arrows("acceleration"), nbp.Strobe(0.15)]
    motion = {"velocity": nbp.Cone(1.3, 50), "acceleration": (0, -1), "drag": 0.3, "size": 12}
    emitter = nbp.Emitter(count=40, color=("orange", "skyblue"), overlays=overlays, **motion)
    rulers = nbp.Grid(high=(2, 0, 2), step=0.25), nbp.Axes(high=(0.8, 0.8, 0.8))
    effect = nbp.Effect(emitter, *rulers, width=320, height=240, camera=nbp.Camera(eye=(0.6, 0.5, 1.2)))
    emitter.shader = edited(effect, "fragment", "= v_color *", "= v_color.bgra *")
    assert_parity(effect, 1.23, scale)


SQUARE = """import notebook_particles as nbp
square = nbp.Emitter(count=1, launch_time=0, velocity=(0.01, 0), texture="square", size=100)
effect = nbp.Effect(square, width=200, height=200)
editor = effect.shader_editor()
editor"""


def test_in_jupyterlab_an_edit_changes_the_picture_and_a_broken_one_shows_at_its_line(lab):
    notebook = lab.open(SQUARE)
    notebook.run(0)
    page = notebook.page

    def shows(*color):
        wait_until(lambda: tuple(picture(notebook.canvas())[100, 100, :3]) == color)

    def type_before_the_last_brace(text):
        page.get_by_label("fragment shader").click()
        for key in ("Control+End", "ArrowUp", "Home"):
            page.keyboard.press(key)
        page.keyboard.insert_text(text + "\n")

    shows(255, 255, 255)
    page.get_by_role("button", name="Fragment").click()
    type_before_the_last_brace("gl_FragColor.g = 0.0;")
    shows(255, 0, 255)
    assert notebook.evaluate("effect.render(1).pixels[100, 100].tolist()") == [255, 0, 255, 255]

    type_before_the_last_brace("gl_FragColor.r = oops;")
    assert "oops" in page.locator(".nbp-problem").inner_text()
    assert page.locator(".nbp-faulty").inner_text().strip() == "gl_FragColor.r = oops;"
    shows(255, 0, 255)
    frame = picture(notebook.canvas())
    wait_until(lambda: (picture(notebook.canvas()) != frame).any())

    page.get_by_role("button", name="Restore").click()
    shows(255, 255, 255)
    page.locator(".nbp-problem").wait_for(state="detached")
    assert notebook.evaluate("square.shader") is None

    page.get_by_label("fragment shader").click()
    page.keyboard.press("Control+z")
    assert "oops" in page.locator(".nbp-problem").inner_text()

    notebook.evaluate(after="editor.view.playing = False")
    page.get_by_role("button", name="Play").wait_for()
    notebook.canvas().click()
    assert "(0.01, 0, 0)" in page.locator(".nbp-facts", has_text="Particle 0").inner_text()


FOUNTAIN = """import notebook_particles as nbp
drops = nbp.Emitter(count=300, velocity=nbp.Cone(1.3, 20), acceleration=(0, -1, 0))
effect = nbp.Effect(drops, width=300, height=300)
editor = effect.shader_editor()
editor"""


def test_in_jupyterlab_shaders_open_on_the_physics_and_an_error_unfolds_its_section(lab):
    notebook = lab.open(FOUNTAIN, "effect.shaders")
    notebook.run(0)
    page = notebook.page
    code = page.get_by_label("vertex shader")
    expect(code).to_contain_text("struct State", timeout=PATIENCE * 1000)
    expect(code).not_to_contain_text("uniform float u_time")

    # The folds stay as the user left them when a property rewrites the shader.
    page.locator(".cm-foldGutter [title='Fold line']:visible").first.click()
    expect(code).not_to_contain_text("struct State")
    notebook.evaluate(after="drops.drag = 0.5")
    expect(code).to_contain_text("u_drag")
    expect(code).not_to_contain_text("struct State")
    expect(code).not_to_contain_text("uniform float u_time")

    notebook.evaluate(
        after="editor.code.vertex = editor.code.vertex.replace('float u_period;', 'oops u_period;')"
    )
    expect(page.locator(".nbp-faulty").first).to_contain_text("oops u_period;")
    expect(code).not_to_contain_text("struct State")

    notebook.run(1)
    inputs = page.locator("details details details", has_text="---- Inputs").first
    expect(page.locator("details pre", has_text="state_at(float age)").first).to_be_visible()
    expect(inputs.get_by_text("u_time;")).to_be_hidden()
    inputs.locator("summary").click()
    expect(inputs.get_by_text("u_time;")).to_be_visible()
