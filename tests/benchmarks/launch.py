"""Starts entropy-gui as its command does, and ends the process once the strip has been painted."""

import os
import sys

from entropy_gui import main


def watch_the_strip():
    from PySide6.QtCore import QTimer

    from entropy_gui._ui.views.strip.interaction.gestures import StripView

    paint = StripView.paint_figure

    def paint_and_leave(self, painter):
        paint(self, painter)
        QTimer.singleShot(0, lambda: os._exit(0))

    StripView.paint_figure = paint_and_leave


class Watcher:
    """Waits until the command imports its window, so that everything loads in the usual order."""

    def find_spec(self, name, _path, _target=None):
        if name == "entropy_gui._ui.main_window":
            watch_the_strip()


sys.meta_path.insert(0, Watcher())
main()
