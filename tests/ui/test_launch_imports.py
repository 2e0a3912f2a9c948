"""The opening screen loads nothing that only another view, an export or a lesson needs."""

import subprocess
import sys

LAUNCH = """
import sys
from entropy_gui._files.preferences import Preferences
from entropy_gui._ui.application import windowed_application
from entropy_gui._ui.main_window import Window

app = windowed_application()
Window(Preferences()).grab()
print(*sys.modules)
"""
LATER = {
    "_ui.views.tree.canvas",
    "_ui.views.tree.panel",
    "_ui.lecture.workspace",
    "_ui.panels.lesson",
    "_ui.views.plane.figure",
    "_ui.views.lab.figure",
    "_ui.views.grid.view",
    "_ui.export.formats",
    "_lessons.library",
    "_lessons.practice",
    "_lessons.walkthrough",
}


def test_the_opening_screen_leaves_the_rest_for_later():
    printed = subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, check=True).stdout
    loaded = {name.removeprefix("entropy_gui.") for name in printed.split()}
    assert "_ui.views.strip.gestures" in loaded
    assert loaded & LATER == set()
