"""Run the window, and leave the process as it was found, since it may be a script's or a notebook's."""

import logging
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from entropy_gui._files.preferences import Preferences
from entropy_gui._files.request import Opened
from entropy_gui._files.settings.declared import Request
from entropy_gui._home import home
from entropy_gui._sandbox.document import Document
from entropy_gui._tuning import quick_thread_switches
from entropy_gui._ui.application import Application, windowed_application
from entropy_gui._ui.main_window import Window
from entropy_gui._ui.session.errors import LOG_NAME

_WAKE_UP = 200  # milliseconds; Python sees a signal only while its own code runs


@contextmanager
def _own_process() -> Iterator[threading.Event]:
    """Set the process up for the window, and undo that afterwards. Yield an event that Ctrl+C sets."""
    interrupted, log = threading.Event(), logging.getLogger("entropy_gui")
    with ExitStack() as undo:
        undo.enter_context(quick_thread_switches())
        undo.callback(setattr, sys, "excepthook", sys.excepthook)
        undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, lambda *_signal: interrupted.set()))
        handlers: list[logging.Handler] = [logging.StreamHandler()] if sys.stderr else []
        with suppress(OSError):  # without a folder to write in, errors still reach standard error
            home().mkdir(parents=True, exist_ok=True)
            handlers += [
                RotatingFileHandler(home() / LOG_NAME, maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
            ]
        for handler in handlers:
            handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
            log.addHandler(handler)
            undo.callback(handler.close)
            undo.callback(log.removeHandler, handler)
        yield interrupted


@contextmanager
def _opening_from_finder(app: QApplication, window: Window) -> Iterator[None]:
    with ExitStack() as undo:
        if isinstance(app, Application):  # not one that a script or a notebook has made for itself
            connection = app.file_opened.connect(lambda name: window.documents.open_path(Path(name)))
            undo.callback(QObject.disconnect, connection)
        yield


@contextmanager
def _keeping_host_alive(app: QApplication) -> Iterator[None]:
    """Keep the closing of this window from ending a program that has called `show`."""
    before = app.quitOnLastWindowClosed()
    app.setQuitOnLastWindowClosed(False)
    try:
        yield
    finally:
        app.setQuitOnLastWindowClosed(before)


def open_window(
    request: Request, preferences: Preferences, present: bool = False, opened: Opened | None = None
) -> Window:
    """Show a window on what the request asks for. `opened` is its result, if that is known already."""
    window = Window(preferences, is_guest=not isinstance(QApplication.instance(), Application))
    sys.excepthook = lambda _kind, error, _traceback: window.session.errors.report(error)
    if present:
        window.present(True)
    window.show()
    window.offer_recovery()
    then = partial(window.apply_to_table, request.other_table) if request.other_table else None
    if opened:
        document = Document(opened.sandbox, opened.view, request.saved_path)
        window.documents.show(document, " ".join(opened.remarks), then, scenes=opened.scenes)
    elif request != Request():
        window.documents.open_request(request, then)
    return window


def show(request: Request, preferences: Preferences, present: bool, opened: Opened | None = None) -> int:
    """Run the window until it is closed. After Ctrl+C, unsaved work is offered again at the next start."""
    app = windowed_application()
    with _own_process() as interrupted, _keeping_host_alive(app):
        window = open_window(request, preferences, present, opened)
        loop = QEventLoop()  # unlike `app.exec`, it also runs inside a program whose own loop is running
        watch = QTimer(window, interval=_WAKE_UP)
        watch.timeout.connect(lambda: loop.exit() if interrupted.is_set() or window.isHidden() else None)
        window.closed.connect(loop.quit)
        watch.start()
        with _opening_from_finder(app, window):
            status = loop.exec()
        window.session.jobs.stop()
        window.hide()
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        app.processEvents()  # or the window would stay on screen, frozen, in a notebook
    if interrupted.is_set():
        raise KeyboardInterrupt
    return status
