"""K3D: its cheapest points, moved in NumPy, with everything else off. It cannot add light."""

import k3d

from ..particles import FOV, HEIGHT, MOMENT, SIZE, WIDTH, Fountain
from .sliders import beside


def build(count):
    fountain = Fountain(count)
    position, alpha = fountain.at(MOMENT)
    # K3D draws a dot twice as wide as its point_size.
    points = k3d.points(position, opacities=alpha, color=0x00BFFF, point_size=SIZE / 2, shader="dot")
    plot = k3d.plot(
        height=HEIGHT,
        antialias=0,
        logarithmic_depth_buffer=False,
        background_color=0,
        camera_auto_fit=False,
        grid_auto_fit=False,
        grid_visible=False,
        menu_visibility=False,
        axes_helper=0,
        camera_fov=FOV,
        camera=[0, 0, 1, 0, 0, 0, 0, 1, 0],
    )
    plot.layout.width = f"{WIDTH}px"
    plot += points
    return plot, points, fountain


def show(count):
    return build(count)[0]


def tweak(count):
    plot, points, fountain = build(count)
    return beside(plot, lambda gravity: points.set_trait("positions", fountain.at(MOMENT, gravity)[0]))


def animate(count):
    """The plot, with a method that sends it frames as fast as Python can."""
    plot, points, fountain = build(count)

    def play(frames):
        # Left to itself, it draws once for the positions and again for the opacities.
        plot.render_on_change = False
        for frame in range(1, frames + 1):
            with points.hold_sync():
                points.positions, points.opacities = fountain.at(MOMENT + frame / 60)
            plot.render()

    plot.play = play
    return plot
