"""The first shakes of an example, at 1920×1080: python -m tests.benchmarks.shake EXAMPLE strip|tree|plane."""

import sys
import time

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from entropy_gui._files.preferences import Preferences
from entropy_gui._files.settings.declared import Request
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._ui.app import open_window
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.views.tree.commands.growing import grow
from tests.benchmarks.in_window import APP, longest_stall


def shaken_after(window, paints):
    """Milliseconds from the key until the view on the stage is painted."""
    paints.clear()
    start = time.perf_counter()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_T)
    while window.canvas() not in paints:
        APP.processEvents()
    assert window.session.view.shakes
    return (paints[window.canvas()] - start) * 1000


def measure(example, stage):
    paints, paint = {}, Canvas.paintEvent

    def paint_and_note(canvas, event):
        paint(canvas, event)
        paints.setdefault(canvas, time.perf_counter())

    Canvas.paintEvent = paint_and_note
    window = open_window(Request(), Preferences())
    window.resize(1920, 1080)
    session, firsts, seconds = window.session, [], []

    def prepare():
        window.documents.open_example(EXAMPLES[example])  # a new document, which has nothing cached
        if stage is Stage.TREE:
            grow(session, 3)
        session.set_view(stage=stage, mode=Mode.STUDY)

    for _run in range(10):
        session.document.kept = session.sandbox
        longest_stall(window, prepare)
        for times in (firsts, seconds):
            times.append(shaken_after(window, paints))
            longest_stall(window, lambda: None)
    print(
        f"{example}, {stage.value}: first shake {np.median(firsts):.0f} ms ({firsts[0]:.0f} ms after a launch), "
        f"second {np.median(seconds):.0f} ms"
    )
    session.jobs.stop()


if __name__ == "__main__":
    measure(sys.argv[1], Stage(sys.argv[2]))
