"""The plane on a million rows of four features, at 1920×1080. Run it as `python -m tests.benchmarks.in_plane`."""

import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from entropy_gui._files.preferences import Preferences
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.app import open_window
from entropy_gui._ui.views.plane.commands import grow_in_plane
from tests.benchmarks.in_window import painted_after


def write_table(path):
    random = np.random.default_rng(0)
    a, b, c, d, noise = random.normal(size=(5, 1_000_000)).round(5)
    pl.DataFrame({"a": a, "b": b, "c": c, "d": d, "class": a + 0.6 * b + noise > 0}).write_csv(path)


def run_until(done):
    """Not until all is idle: a user drags while cross-validation goes on."""
    loop, timer = QEventLoop(), QTimer(interval=20)
    timer.timeout.connect(lambda: done() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def drag_steps(window):
    """Of the root's border, which sends the most rows another way."""
    plane, handle, left = window.canvas(), window.windowHandle(), Qt.MouseButton.LeftButton
    border, before = plane.figure.partition.borders[0], window.session.sandbox.root.split
    grip = plane.figure.line_of(border).pointAt(0.02)

    def at(shift):
        return plane.viewport().mapTo(window, (grip + QPointF(shift, shift)).toPoint())

    QTest.mousePress(handle, left, pos=at(0))
    busy = time.thread_time()
    times = [painted_after(lambda shift=shift: QTest.mouseMove(handle, at(shift))) for shift in range(5, 125, 2)]
    busy = (time.thread_time() - busy) * 1000 / len(times)
    QTest.mouseRelease(handle, left, pos=at(123))
    assert window.session.sandbox.root.split != before
    return f"median {np.median(times):.1f} ms, 95% {np.percentile(times, 95):.1f} ms; processor {busy:.1f} ms"


def measure(path):
    window = open_window(Request(), Preferences())
    session = window.session
    window.resize(1920, 1080)
    window.documents.open_path(path)
    run_until(lambda: "load" not in session.jobs.running and session.ranking.value is not None)
    print(f"opening the plane: {painted_after(lambda: session.set_view(stage=Stage.PLANE)):.0f} ms")
    for depth in (3, 8):
        grow_in_plane(session, depth)
        run_until(lambda: "edit" not in session.jobs.running and session.tree.value is not None)
        print(f"drag step, {len(window.canvas().figure.partition.regions)} regions: {drag_steps(window)}")
    print(f"zooming in: {painted_after(lambda: window.canvas().zoom_by(0.6)):.0f} ms")
    session.jobs.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_table(path := Path(folder) / "plane.csv")
        measure(path)
