"""The opening screen loads none of the libraries that are slow to import."""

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
HEAVY = {"polars", "pyqtgraph", "jinja2", "pandas"}


def test_the_opening_screen_leaves_the_heavy_libraries_for_later():
    printed = subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, check=True).stdout
    loaded = {name.removeprefix("entropy_gui.") for name in printed.split()}
    assert "_ui.main_window" in loaded
    assert loaded & HEAVY == set()
