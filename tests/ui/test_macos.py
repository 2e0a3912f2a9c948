"""A Mac's keys, gestures and files, sent as Qt's docs say that macOS sends them."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from entropy_gui._ui.widgets import native_keys

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "assets" / "sample.csv"
FROM_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
import entropy_gui
from entropy_gui._ui.application import application

def leave_once_open():
    if any("sample.csv" in window.windowTitle() for window in app.topLevelWidgets()):
        app.exit(7)

app = application()
QTimer.singleShot(0, lambda: app.sendEvent(app, QFileOpenEvent(sys.argv[1])))
(watch := QTimer(interval=20, timeout=leave_once_open)).start()
sys.exit(entropy_gui.main([]))
"""


@pytest.fixture
def mac(launch, monkeypatch):
    monkeypatch.setattr(native_keys, "sys", SimpleNamespace(platform="darwin"))
    return launch()


def pinch(ui, point, value):
    surface, kind = ui.stage.viewport(), Qt.NativeGestureType.ZoomNativeGesture
    places = point, QPointF(surface.mapTo(ui.window, point)), surface.mapToGlobal(point)
    event = QNativeGestureEvent(kind, QPointingDevice.primaryPointingDevice(), 2, *places, value, QPointF())
    QApplication.sendEvent(surface, event)
    ui.settle()


@pytest.mark.parametrize("key", ["Backspace", "Del"])
def test_either_key_marked_delete_removes_the_cut(mac, key):
    assert len(mac.analysis.cuts) == 1
    mac.keys(key)
    assert len(mac.analysis.cuts) == 0


def test_a_character_typed_with_option_joins_the_text_in_the_cell(mac):
    mac.menu("File", "New table")
    plain, option = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.AltModifier
    keys = [(Qt.Key.Key_A, "a", plain), (Qt.Key.Key_S, "ß", option), (Qt.Key.Key_Dead_Acute, "", option)]
    for key, text, held in [*keys, (Qt.Key.Key_E, "é", plain)]:
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            QApplication.sendEvent(QApplication.focusWidget(), QKeyEvent(kind, key, held, text))
    mac.keys("Return")
    assert mac.session.sandbox.table.grid.lines[0][0] == "aßé"


def test_command_and_up_leaves_a_node(mac):
    mac.open(SAMPLE)
    mac.keys("G", "E")
    assert mac.session.sandbox.path
    mac.keys("Ctrl+Up")
    assert mac.session.sandbox.path == ()


def test_the_sheet_of_keys_names_the_command_key(mac):
    mac.keys("F1")
    assert (mac.shows("⌘-click"), mac.shows("Ctrl-click")) == (True, False)


def test_a_pinch_zooms_the_strip_about_the_fingers(ui):
    pinch(ui, between := ui.at(3), 1.0)
    low, high = ui.session.view.zoom
    assert (high - low, ui.at(3).x()) == (pytest.approx(0.5, abs=0.01), pytest.approx(between.x(), abs=2))
    pinch(ui, between, -0.5)
    assert ui.session.view.zoom == (0, 1)


def test_a_pinch_zooms_the_plane_and_the_tree(ui):
    ui.open(ROOT / "entropy_gui" / "_lessons" / "tables" / "iris.csv")
    ui.press("Plane")
    pinch(ui, QPointF(300, 150), 1.0)
    assert [high - low for low, high in ui.stage._zoom] == pytest.approx([0.5, 0.5], abs=0.01)
    ui.press("Tree")
    pinch(ui, QPointF(300, 150), 1.0)
    assert ui.stage.zoom > 1.2


def test_a_file_from_finder_is_opened():
    assert subprocess.call([sys.executable, "-c", FROM_FINDER, SAMPLE], cwd=ROOT, timeout=120) == 7
