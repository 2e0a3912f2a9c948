"""The one QApplication of the process, which the window and the exports share."""

import os
import sys
from importlib.resources import files

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._ui.widgets.guard import guarded

_DISPLAYS = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}


@guarded
class Application(QApplication):
    file_opened = Signal(str)  # from Finder or the Dock, since macOS does not name such a file on the command line

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(event.file())
            return True
        return super().event(event)


def _files_already_named() -> list[str]:
    """macOS sends the command line's words, even the script's name, as files to open. Qt drops those that it has."""
    return [word for word in sys.orig_argv[1:] if not word.startswith("-")] if sys.platform == "darwin" else []


def _chooses_platform() -> bool:
    return sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM")


def application() -> QApplication:
    """Without a display Qt would abort, so it is given a platform that needs none to fall back on."""
    if not isinstance(app := QApplication.instance(), QApplication):
        platforms = ";".join([*(name for name, variable in _DISPLAYS.items() if os.environ.get(variable)), "offscreen"])
        app = Application(
            ["entropy-gui", *(["-platform", platforms] if _chooses_platform() else _files_already_named())]
        )
    return app


def windowed_application() -> QApplication:
    app = application()
    if _chooses_platform() and app.platformName() == "offscreen":
        raise UserError(_("There is no display to open the window on."), _("--report and --export need none."))
    app.setStyle("Fusion")  # the one style that follows a palette on every system
    app.setWindowIcon(QIcon(str(files(__package__) / "icon.svg")))
    return app
