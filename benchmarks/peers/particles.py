"""`scenes.fountain` for the peers: in NumPy, and as a shader. It must not import the package that they race."""

import numpy as np

WIDTH, HEIGHT = 640, 480
FOV, NEAR, FAR = 85, 0.1, 20
SIZE = 4
COLOR = (0.0, 0.75, 1.0)
SOURCE, GRAVITY, LIFETIME, FADE = -0.6, -1.2, 2.4, 0.6
MOMENT = 1.0
ZOOM = 1 / float(np.tan(np.radians(FOV / 2)))

VERTEX = f"""
attribute vec4 launch;
uniform float time;
uniform float gravity;
varying float alpha;
void main() {{
    float age = mod(time - launch.w, {LIFETIME});
    vec3 p = launch.xyz * age + vec3(0.0, {SOURCE} + 0.5 * gravity * age * age, 0.0);
    gl_Position = vec4(p.xy * vec2({ZOOM * HEIGHT / WIDTH}, {ZOOM}), 0.0, 1.0 - p.z);
    gl_PointSize = {SIZE}.0;
    alpha = min(({LIFETIME} - age) / {FADE}, 1.0);
}}"""
FRAGMENT = f"""
varying float alpha;
void main() {{
    vec2 at = 2.0 * gl_PointCoord - 1.0;
    float squared = dot(at, at), edge = max(1.0 - squared, 0.0);
    gl_FragColor = vec4(vec3{COLOR} * alpha * edge * edge / (1.0 + 4.0 * squared), 1.0);
}}"""


class Fountain:
    def __init__(self, count):
        speed, rise, turn = np.random.default_rng(0).random((3, count), np.float32)
        speed, turn = 1.2 + 0.4 * speed, 2 * np.pi * turn
        rise = 1 - rise * np.float32(1 - np.cos(np.radians(12)))
        across = speed * np.sqrt(1 - rise * rise)
        self.velocity = np.column_stack([across * np.cos(turn), speed * rise, across * np.sin(turn)])
        self.launch_time = np.linspace(0, LIFETIME, count, endpoint=False, dtype=np.float32)

    def launch(self):
        """The shader's attribute."""
        return np.column_stack([self.velocity, self.launch_time])

    def at(self, t, gravity=GRAVITY):
        """Positions and alphas, in float32."""
        age = t % LIFETIME - self.launch_time
        age[age < 0] += LIFETIME
        position = self.velocity * age[:, None]
        position[:, 1] += SOURCE + 0.5 * gravity * age * age
        return position, np.minimum((LIFETIME - age) / FADE, 1)


def colors(count):
    """RGBA rows, for a library that takes each particle's alpha with its colour."""
    return np.tile(np.float32([*COLOR, 1]), (count, 1))
