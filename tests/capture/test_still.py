"""The picture that a notebook keeps of a live view."""

import base64
import os

import nbformat
from nbclient import NotebookClient

import notebook_particles as nbp

from .effects import SHOWN


def outputs(**environment):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SHOWN)])
    return NotebookClient(notebook).execute(env=os.environ | environment).cells[0].outputs


def test_a_notebook_run_without_a_browser_keeps_a_still():
    (output,) = outputs()
    expected = nbp.Effect(nbp.Emitter(velocity=nbp.Sphere()), width=80, height=60).render()
    assert nbp.compare(base64.b64decode(output.data["image/png"]), expected, tolerance=0)


def test_without_gl_there_is_only_the_view():
    (output,) = outputs(__EGL_VENDOR_LIBRARY_FILENAMES=os.devnull)
    assert "image/png" not in output.data
    assert "Effect of 1 layer" in output.data["text/plain"]
