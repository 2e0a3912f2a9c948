"""Starting the application."""

import gc
import logging
import signal
import sys
from contextlib import suppress
from importlib.resources import files
from logging.handlers import RotatingFileHandler

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from entropy_gui._files.preferences import Preferences, home
from entropy_gui._files.request import Request
from entropy_gui._ui.main_window import Window
from entropy_gui._ui.session.errors import LOG_NAME

_SWITCH_INTERVAL = 0.0005  # seconds; with Python's 5 ms, a busy worker would hold up every call that paints


def _start_log() -> None:
    with suppress(OSError):  # without a folder to write in, errors still reach standard error
        home().mkdir(parents=True, exist_ok=True)
        to_file = RotatingFileHandler(home() / LOG_NAME, maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
        logging.basicConfig(handlers=[to_file, logging.StreamHandler()], format="%(asctime)s %(name)s %(message)s")


def application() -> QApplication:
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication(["entropy-gui"])
    app.setStyle("Fusion")  # the one style that follows a palette on every system
    app.setWindowIcon(QIcon(str(files(__package__) / "icon.svg")))
    sys.setswitchinterval(_SWITCH_INTERVAL)
    return app


def open_window(request: Request, preferences: Preferences, present: bool = False) -> Window:
    window = Window(preferences)
    sys.excepthook = lambda _kind, error, _traceback: window.session.errors.report(error)
    if present:
        window.present(True)
    window.show()
    window.offer_recovery()
    gc.freeze()  # what exists now lives to the end, so collections can skip it and stay short
    gc.enable()
    if request != Request():
        window.documents.open_request(request)
    return window


def show(request: Request, preferences: Preferences, present: bool) -> int:
    app = application()
    _start_log()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs while Qt waits
    window = open_window(request, preferences, present)
    status = app.exec()
    window.session.jobs.stop()
    return status
