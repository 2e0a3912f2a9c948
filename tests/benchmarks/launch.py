"""Starts entropy-gui as its command does, and ends the process once the strip has been painted."""

import os

from entropy_gui import main
from entropy_gui._tuning import loading_for_good, use_one_blas_thread

use_one_blas_thread()  # as in `main`
with loading_for_good(is_own_process=True):
    from entropy_gui import _cli


def watch_the_strip():
    """In place of the command's first use of Qt, so that everything loads in its usual order."""
    from PySide6.QtCore import QTimer

    from entropy_gui._ui.views.strip.interaction.gestures import StripView

    paint = StripView.paint_figure

    def paint_and_leave(self, painter):
        paint(self, painter)
        QTimer.singleShot(0, lambda: os._exit(0))

    StripView.paint_figure = paint_and_leave


_cli.require_qt = watch_the_strip
main()
