"""Colab cannot run here. This checks only the outputs, against a stand-in for its kernel module."""

import sys
from types import SimpleNamespace

import pytest

from tests.browser.effects import square

pytestmark = pytest.mark.hosts


def test_every_output_asks_for_the_custom_widget_manager(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="manager.js")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    effect = square()
    for shown in (effect, effect.view(), effect.controls()):
        data, metadata = shown._repr_mimebundle_()
        kind = "application/vnd.jupyter.widget-view+json"
        assert kind in data
        assert metadata[kind] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
