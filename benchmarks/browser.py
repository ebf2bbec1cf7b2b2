"""Milliseconds a frame while a view plays, forced to finish, beside a bare WebGL 1 loop.

Run from the repository root: ``python -m benchmarks.browser``. The bare loop draws the same live particles,
already in place, as textured points into a half-float target, and resolves it to its canvas.
"""

import numpy as np
from playwright.sync_api import sync_playwright

import notebook_particles as nbp
from tests.browser.chromium import launch, new_page
from tests.browser.stage import Stage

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
    const half = gl.getExtension("OES_texture_half_float").HALF_FLOAT_OES;
    gl.getExtension("EXT_color_buffer_half_float");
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
        [-1, -1, 0, 3, -1, 0, -1, 3, 0], half, 640, 480, null);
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


def measure(browser, count, frames):
    """Median milliseconds for the view and for the bare loop, taken in turns."""
    emitter = nbp.Emitter(
        count=count,
        position=(0, -0.6, 0),
        velocity=nbp.Cone(speed=(1.2, 1.6), angle=12),
        acceleration=(0, -1.2, 0),
        fade_time=0.6,
        size=4,
        blend="add",
    )
    effect = nbp.Effect(emitter)
    state = effect.state(1.0)
    stage = Stage(new_page(browser))
    with stage.page.context:
        stage.show(effect)
        stage.page.evaluate(MANUAL_FRAMES)
        stage.page.evaluate(BARE_LOOP, str(state.position[state.alive].round(4).ravel().tolist()))
        turns = "n => Array.from({ length: n }, () => [timed(viewFrame), timed(bareFrame)])"
        times = stage.page.evaluate(turns, frames + 2)[2:]
        stage.clear()
    return np.median(times, axis=0)


if __name__ == "__main__":
    print("| Particles | View, ms | Bare loop, ms | Ratio |\n|---|---|---|---|")
    with sync_playwright() as playwright, launch(playwright) as browser:
        for count, frames in ((1_000, 100), (100_000, 20), (1_000_000, 5)):
            view, bare = measure(browser, count, frames)
            print(f"| {count:,} | {view:.1f} | {bare:.1f} | {view / bare:.2f} |")
