import gc
import logging
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from entropy_gui._files.preferences import Preferences
from entropy_gui._sandbox.analysis import yardstick
from entropy_gui._ui.application import windowed_application
from entropy_gui._ui.main_window import Window
from entropy_gui._ui.widgets import dialogs
from tests.ui.driver import Driver


class Dialogs:
    """Stands in for the dialogs that would block: set `answer` and `path`, and read `asked`."""

    def __init__(self, monkeypatch):
        self.answer, self.path, self.asked = dialogs.Answer.Discard, None, []
        monkeypatch.setattr(dialogs, "tell", lambda _parent, text, *_: self.asked.append(text) or self.answer)
        monkeypatch.setattr(dialogs, "ask_path_to_write", lambda *_: self.path)
        monkeypatch.setattr(dialogs, "ask_path_to_open", lambda *_: self.path)
        monkeypatch.setattr(dialogs, "ask_text", lambda *_: "XXOXO")


@pytest.fixture(autouse=True)
def small_yardstick(monkeypatch):
    """Every step waits for the jobs, and each tree in Explore starts a forest."""
    monkeypatch.setattr(yardstick, "TREES", 3)


@pytest.fixture
def dialog(monkeypatch):
    return Dialogs(monkeypatch)


@pytest.fixture
def launch(qtbot, monkeypatch, dialog, caplog):
    """Opens windows, and afterwards fails the test on any unexpected error, leaked widget or leaked thread."""
    windows, threads = [], set(threading.enumerate())

    def start():
        windowed_application()
        windows.append(window := Window(Preferences.load()))
        driver = Driver(window, qtbot, monkeypatch)
        window.showNormal()
        window.resize(1280, 690)
        qtbot.waitExposed(window)
        driver.focus()
        return driver

    yield start
    dialog.answer = dialogs.Answer.Discard
    while windows:
        window = windows.pop()
        window.close()
        qtbot.waitUntil(window.isHidden)
        window.deleteLater()
    QApplication.clipboard().clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [record.exc_text for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
    assert QApplication.allWidgets() == []
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def ui(launch):
    return launch()
