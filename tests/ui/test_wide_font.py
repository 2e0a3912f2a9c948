"""Layouts under DejaVu Sans, the widest font that systems commonly start with."""

from pathlib import Path

import pytest
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPushButton

from entropy_gui._lessons.library import lesson_paths
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.theme import look


@pytest.fixture
def wide(qapp, launch, monkeypatch):
    if not QFontDatabase.hasFamily("DejaVu Sans"):
        pytest.skip("DejaVu Sans is not installed")

    def forget_fonts():
        look._font.cache_clear()
        look._metrics.cache_clear()

    monkeypatch.setattr(look, "_families", lambda: ["DejaVu Sans"])
    forget_fonts()
    yield launch()
    forget_fonts()


def on_a_projector(ui):
    """The window's width, and the buttons that are cut short."""
    ui.settle()
    ui.window.resize(1024, 700)
    for _nesting in range(4):  # a new size reaches one layout further at each turn of the loop
        ui.settle()
    shown = [each for each in ui.window.findChildren(QPushButton) if each.isVisible()]
    lacking = ((each.text(), each.sizeHint() - each.size()) for each in shown)
    return ui.window.width(), [text for text, lack in lacking if max(lack.toTuple()) > 8]


def test_every_step_of_every_lesson_fits_1024_pixels(wide):
    player, seen = wide.window.player, {}
    for path in lesson_paths():
        player.start(path)
        for number in range(len(player.lesson.steps)):
            player._show(number)
            seen[path.stem, number] = on_a_projector(wide)
    assert {step: found for step, found in seen.items() if found != (1024, [])} == {}


def test_every_view_of_a_table_fits_1024_pixels(wide):
    wide.open(Path(__file__).parents[2] / "assets" / "sample.csv")
    wide.keys("G")
    for stage in Stage:
        wide.session.set_view(stage=stage)
        assert (stage, *on_a_projector(wide)) == (stage, 1024, [])
