"""What differs on Windows and macOS before any window opens. Each test stands in for what that system would do."""

import ctypes
import os
import plistlib
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

import entropy_gui
from entropy_gui._i18n import system_language

ROOT = Path(__file__).parents[1]
SAMPLE = str(ROOT / "assets" / "sample.csv")


@pytest.fixture
def mac_settings(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    (path := tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist").parent.mkdir(parents=True)
    return path


@pytest.mark.parametrize(
    ("preferred", "name"),
    [
        (["zh-Hans-GB", "en-GB"], "zh_CN"),
        (["zh-Hant-US"], "zh_TW"),
        (["en-CN", "zh-Hans-CN"], "en_CN"),
        ([], "en_US.UTF-8"),
    ],
)
def test_macos_speaks_the_first_preferred_language(mac_settings, preferred, name):
    mac_settings.write_bytes(plistlib.dumps({"AppleLanguages": preferred}, fmt=plistlib.FMT_BINARY))
    assert system_language() == name


def test_macos_without_readable_settings_follows_the_terminal(mac_settings):
    assert system_language() == "en_US.UTF-8"
    mac_settings.write_bytes(b"bplist00 cut short")
    assert system_language() == "en_US.UTF-8"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--bogus"], "--bogus"), (["--help"], "no console"), ([SAMPLE, "--report", "json"], "no console")],
)
def test_without_a_console_an_error_comes_in_a_box(monkeypatch, arguments, cause):
    boxes = []
    user32 = SimpleNamespace(MessageBoxW=lambda _owner, text, _title, _icon: boxes.append(text))
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
        for name, value in {"platform": "win32", "stdout": None, "stderr": None}.items():
            windows.setattr(sys, name, value)
        status = entropy_gui.main(arguments)
    assert (status, [cause in text for text in boxes]) == (2, [True])


def test_qt_that_cannot_load_is_explained_and_reports_still_work(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('DLL load failed while importing QtCore.')")

    def run(*arguments):
        command = [sys.executable, "-m", "entropy_gui", SAMPLE, *arguments]
        broken = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=ROOT, env=broken, capture_output=True, encoding="utf-8")

    for failed in (run(), run("--export", str(tmp_path / "strip.png"))):
        assert (failed.returncode, failed.stderr.count("Traceback")) == (1, 0)
        assert "cannot be loaded: DLL load failed while importing QtCore. " in failed.stderr
    assert run("--report", "json").returncode == 0


def test_the_launcher_finds_a_checkout_with_a_chinese_name_in_any_code_page(tmp_path):
    (checkout := tmp_path / "决策树").mkdir()
    (checkout / "in_checkout.py").touch()
    launcher = runpy.run_path(shutil.copy(ROOT / "run.py", checkout))
    venv.create(launcher["ENVIRONMENT"], symlinks=os.name != "nt")
    link = next(checkout.rglob("site-packages")) / "_editable_impl_entropy_gui.pth"
    link.write_text(str(checkout), encoding="utf-8")
    launcher["make_link_relative"]()
    assert link.read_bytes().isascii()
    assert subprocess.call([launcher["PYTHON"], "-I", "-c", "import in_checkout"]) == 0
