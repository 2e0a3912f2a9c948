"""The program as a guest in a script, a notebook or another Qt program."""

import gc
import gzip
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

import entropy_gui
from entropy_gui._ui.session.jobs import Jobs


def printed_by(script, *arguments):
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_path_in_sys_path_does_not_stop_the_reading_process(tmp_path, monkeypatch):
    (path := tmp_path / "table.csv.gz").write_bytes(gzip.compress(b"x,y\n1,a\n2,a\n3,b\n"))
    expected = entropy_gui.report(path)
    monkeypatch.setattr(sys, "path", [*sys.path, Path("elsewhere")])
    assert entropy_gui.report(path) == expected


def test_show_inside_a_running_qt_program_waits_and_leaves_its_look_alone():
    script = """import polars, entropy_gui
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QLabel
app = QApplication([])
app.setStyle("Windows")
app.setFont(QFont("Serif", 23))
host = QLabel("host")
def look():
    return host.font().toString(), host.palette().window().color().name(), app.style().name(), app.windowIcon().isNull()
def close():
    print("open", look() == before)
    next(each for each in app.topLevelWidgets() if each.isVisible()).close()
def run():
    QTimer.singleShot(0, close)
    entropy_gui.show(polars.DataFrame({"x": [1, 2, 3], "y": list("aab")}))
    print("closed", look() == before)
    QTimer.singleShot(300, lambda: app.exit(7))
before = look()
QTimer.singleShot(0, run)
print(app.exec())
"""
    assert printed_by(script) == ["open", "True", "closed", "True", "7"]


def test_garbage_is_collected_during_a_long_job_and_on_the_windows_thread(qtbot):
    class Cycle:
        pass

    owner, release, freed_on = QObject(), threading.Event(), []
    jobs = Jobs(owner, print)
    jobs.start("long", lambda _progress: release.wait())
    try:
        garbage = Cycle()
        garbage.itself = garbage
        weakref.finalize(garbage, lambda: freed_on.append(threading.current_thread()))
        del garbage
        qtbot.waitUntil(lambda: freed_on == [threading.main_thread()])
    finally:
        release.set()
        jobs.stop()
    assert gc.isenabled()


def test_charts_use_pyside_although_the_script_has_loaded_pyqt():
    script = """import os, sys, types
sys.modules["PyQt6"] = types.ModuleType("PyQt6")
import entropy_gui._ui.parts.chart_plot, pyqtgraph
print(pyqtgraph.Qt.QT_LIB, "PYQTGRAPH_QT_LIB" in os.environ)
"""
    assert printed_by(script) == ["PySide6", "False"]


@pytest.mark.parametrize(("arguments", "is_tuned"), [("", True), ("[]", False)])
def test_only_the_commands_own_process_loses_pysides_import_hook_and_the_blas_threads(arguments, is_tuned):
    script = f"""import builtins, os, sys, entropy_gui
os.environ.pop("OPENBLAS_NUM_THREADS", None)
plain = builtins.__import__
class Watcher:
    def find_spec(self, name, path, target=None):
        if name == "entropy_gui._ui.app":
            print(builtins.__import__ is plain, "OPENBLAS_NUM_THREADS" in os.environ)
            raise SystemExit
sys.meta_path.insert(0, Watcher())
entropy_gui.main({arguments})
"""
    assert printed_by(script) == [str(is_tuned)] * 2
