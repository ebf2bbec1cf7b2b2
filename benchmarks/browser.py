"""Milliseconds a frame while a view plays, forced to finish, beside a bare WebGL 1 loop.

Run from the repository root: ``python -m benchmarks.browser``. The bare loop draws the same live particles,
already in place, as textured points into a float target, and resolves it to its canvas.
"""

import json
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch, new_page, picture
from tests.browser.stage import Stage

from .scenes import fountain
from .timing import table

FRAMES = {1_000: 100, 100_000: 20, 1_000_000: 5}

# Frames run when the benchmark says, and the view's clock never sees a slow one, so it takes no rest.
MANUAL_FRAMES = """() => {
    const realNow = performance.now.bind(performance);
    let waiting = [], now = realNow();
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    performance.now = () => now;
    globalThis.viewFrame = () => {
        now += 1000 / 60;
        for (const callback of waiting.splice(0)) callback(now);
        return spy.contexts[0];
    };
    // A slow frame before the clock was taken over leaves the view resting, so frames that draw nothing are dropped.
    globalThis.nextPicture = () => {
        for (const draws = spy.draws; ; ) {
            const taken = timed(viewFrame);
            if (spy.draws > draws) return taken;
        }
    };
    globalThis.timed = (frame) => {
        const start = realNow(), gl = frame();
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        return realNow() - start;
    };
    return new Promise(function poll(done) { waiting.length ? done() : setTimeout(poll, 0, done) });
}"""

BARE_LOOP = """(points) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
    const gl = canvas.getContext("webgl", { antialias: false, depth: false });
    for (const name of ["OES_texture_float", "WEBGL_color_buffer_float", "EXT_float_blend"]) gl.getExtension(name);
    const pass = (position, uv, vertices, type, width, height, pixels) => {
        const program = gl.createProgram(), buffer = gl.createBuffer(), texture = gl.createTexture();
        for (const [stage, source] of [
            [gl.VERTEX_SHADER, `attribute vec3 p;
                void main() { gl_Position = ${position}; gl_PointSize = 4.0; }`],
            [gl.FRAGMENT_SHADER, `precision highp float; uniform sampler2D s;
                void main() { gl_FragColor = texture2D(s, ${uv}); }`],
        ]) {
            const shader = gl.createShader(stage);
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, type, pixels);
        for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
            gl.texParameteri(gl.TEXTURE_2D, name, pixels ? gl.LINEAR : gl.NEAREST);
        }
        for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
            gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
        }
        return { texture, draw(mode) {
            gl.useProgram(program);
            gl.bindTexture(gl.TEXTURE_2D, texture);
            gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
            gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
            gl.drawArrays(mode, 0, vertices.length / 3);
        } };
    };
    const sprites = pass("vec4(p.x / 1.222, p.y / 0.916, 0.0, 1.0 - p.z)", "gl_PointCoord",
        JSON.parse(points), gl.UNSIGNED_BYTE, 16, 16, new Uint8Array(1024).fill(40));
    const resolve = pass("vec4(p, 1.0)", "gl_FragCoord.xy / vec2(640.0, 480.0)",
        [-1, -1, 0, 3, -1, 0, -1, 3, 0], gl.FLOAT, 640, 480, null);
    const target = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, resolve.texture, 0);
    gl.enableVertexAttribArray(0);
    gl.blendFunc(gl.ONE, gl.ONE);
    globalThis.bareFrame = () => {
        gl.bindFramebuffer(gl.FRAMEBUFFER, target);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.enable(gl.BLEND);
        sprites.draw(gl.POINTS);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.disable(gl.BLEND);
        resolve.draw(gl.TRIANGLES);
        return gl;
    };
}"""


@contextmanager
def view_and_bare(chromium, count):
    """Yields two functions: for median milliseconds of the view and the bare loop, in turns, and for the picture."""
    effect = fountain(count)
    state, stage = effect.state(1.0), Stage(new_page(chromium))
    points = state.position[state.alive].astype(float).round(4).ravel().tolist()
    with stage.page.context:
        view = stage.show(effect)
        stage.page.evaluate(MANUAL_FRAMES)
        stage.page.evaluate(BARE_LOOP, json.dumps(points))
        turns = "n => Array.from({ length: n }, () => [nextPicture(), timed(bareFrame)])"
        stage.page.evaluate(turns, 2)
        yield (
            lambda: np.median(stage.page.evaluate(turns, FRAMES[count]), axis=0),
            lambda: picture(stage.find(view)),
        )
        stage.clear()


def measure(chromium, count):
    with view_and_bare(chromium, count) as (race, _):
        view, bare = race()
    return count, view, bare, view / bare


def main():
    with sync_playwright() as playwright, launch(playwright) as chromium:
        head = ["Particles", "View, ms", "Bare loop, ms", "Ratio"]
        table("A frame in the browser", head, (measure(chromium, count) for count in FRAMES))


if __name__ == "__main__":
    main()
