"""Find the program's own folder."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Return the folder of the preferences, the log, recovery files, the compiled catalog and a teacher's lessons."""
    return Path(os.environ.get("ENTROPY_GUI_HOME") or platformdirs.user_data_dir("entropy-gui", appauthor=False))
