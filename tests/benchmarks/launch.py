"""Starts entropy-gui as its command does, and ends the process once the strip has been painted."""

import os

from PySide6.QtCore import QTimer

import entropy_gui
from entropy_gui._ui.views.strip.gestures import StripView

paint = StripView.paint_figure


def paint_and_leave(self, painter):
    paint(self, painter)
    QTimer.singleShot(0, lambda: os._exit(0))


StripView.paint_figure = paint_and_leave
entropy_gui.main()
