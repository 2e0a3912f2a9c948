"""Provide the one QApplication of the process, which the window and the exports share."""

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
    """List the words of the command line on macOS, which sends them as files to open unless Qt is told of them."""
    return [word for word in sys.orig_argv[1:] if not word.startswith("-")] if sys.platform == "darwin" else []


def _chooses_platform() -> bool:
    return sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM")


def application() -> QApplication:
    """Return the application, making it if need be. Without a display it works off screen, where Qt would abort."""
    if not isinstance(app := QApplication.instance(), QApplication):
        platforms = ";".join([*(name for name, variable in _DISPLAYS.items() if os.environ.get(variable)), "offscreen"])
        app = Application(
            ["entropy-gui", *(["-platform", platforms] if _chooses_platform() else _files_already_named())]
        )
    return app


def icon() -> QIcon:
    return QIcon(str(files(__package__) / "icon.svg"))


def windowed_application() -> QApplication:
    """Return the application, ready to show a window, or refuse if there is no display."""
    app = application()
    if _chooses_platform() and app.platformName() == "offscreen":
        raise UserError(_("There is no display to open the window on."), _("--report and --export need none."))
    if isinstance(app, Application):  # a program that has made its own keeps its look
        app.setStyle("Fusion")  # the one style that follows a palette on every system
        app.setWindowIcon(icon())
    return app
