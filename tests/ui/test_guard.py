import importlib
import pkgutil

import pytest

from entropy_gui import _ui
from entropy_gui._ui.widgets.guard import unguarded


def classes():
    for found in pkgutil.walk_packages(_ui.__path__, f"{_ui.__name__}."):
        members = vars(importlib.import_module(found.name)).values()
        yield from (each for each in members if isinstance(each, type) and each.__module__ == found.name)


def test_every_method_that_qt_calls_is_guarded():
    assert [(each, unguarded(each)) for each in classes() if unguarded(each)] == []


def test_an_error_under_the_pointer_does_not_end_the_process(ui, monkeypatch):
    monkeypatch.setattr("entropy_gui._ui.views.strip.interaction.gestures.hit_at", lambda *_: [][0])
    with pytest.raises(IndexError):
        ui.hover(ui.stage, ui.at(2))
