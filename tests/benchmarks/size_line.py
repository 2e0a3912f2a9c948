"""Right size, and a drag of the size line, in the real window: python -m tests.benchmarks.size_line FILE DEPTH."""

import sys
import time

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from entropy_gui._files.preferences import Preferences
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.data.table import Source
from entropy_gui._ui.app import open_window
from entropy_gui._ui.application import windowed_application
from entropy_gui._ui.views.tree.commands.growing import grow


def measure(path, depth):
    app, window = windowed_application(), open_window(Request(), Preferences())
    session, handle, left = window.session, window.windowHandle(), Qt.MouseButton.LeftButton

    def seconds(action):
        """By the clock, and of the processor, which other programs do not add to."""
        start = np.array([time.perf_counter(), time.process_time()])
        action()
        while not session.jobs.idle:
            app.processEvents()
            time.sleep(0.001)
        for _round in range(2):
            app.processEvents()
        return [time.perf_counter(), time.process_time()] - start

    seconds(lambda: window.documents.open_request(Request(Source(path))))
    print("Right size: {:.2f} s (processor {:.2f} s)".format(*seconds(window.commands["right_size"].trigger)))
    seconds(lambda: grow(session, depth))
    panel = window.workspace.sides[session.view.stage]
    seconds(panel.tabs[panel.size_box].click)
    curve = panel.size_box.curve
    sizes = curve.chart.stops[:60]
    places = [
        curve.mapTo(window, QPoint(x, 60)) for x in dict.fromkeys(int(curve.point_at(size).x()) for size in sizes)
    ]
    QTest.mousePress(handle, left, pos=places[0])
    times = [seconds(lambda at=at: QTest.mouseMove(handle, at)) for at in (places[1:] + places[-2::-1]) * 5]
    QTest.mouseRelease(handle, left, pos=places[0])
    print(f"drag steps from {sizes[-1]} to {sizes[0]} leaves")
    for name, each in zip(("median", "95%"), np.percentile(times, [50, 95], axis=0) * 1000, strict=True):
        print(f"  {name}: {each[0]:.0f} ms (processor {each[1]:.0f} ms)")
    session.jobs.stop()


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]))
