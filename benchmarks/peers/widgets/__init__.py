"""The entrants in a notebook, a module each. Importing one loads all the Python that it needs.

``show(count)`` gives a widget with a still picture, and ``tweak(count)`` one with a slider for gravity.
"""

LABELS = {
    "ours": "Ours",
    "bare": "Bare anywidget",
    "pythreejs_shader": "pythreejs",
    "k3d_points": "K3D",
}
LIBRARIES = ("pythreejs_shader", "k3d_points")
