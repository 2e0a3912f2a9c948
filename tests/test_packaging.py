"""The parts of the installer's build that need no Windows."""

import json
import runpy
import struct
from pathlib import Path

import pyqtgraph
import pytest
import xlrd
from PySide6 import QtCore
from PySide6.QtGui import QImage

ROOT = Path(__file__).parents[1]


def script(name):
    return runpy.run_path(str(ROOT / "packaging" / f"{name}.py"))


@pytest.mark.parametrize(
    ("destination", "needed"),
    [
        (r"PySide6\Qt6Svg.dll", True),
        (r"PySide6\Qt6Network.dll", False),
        (r"PySide6\opengl32sw.dll", False),
        (r"PySide6\plugins\platforms\qwindows.dll", True),
        (r"PySide6\plugins\imageformats\qwebp.dll", False),
        (r"PySide6\translations\qtbase_zh_CN.qm", True),
        (r"babel\locale-data\de.dat", True),  # for the names of months
        (r"babel\locale-data\fi.dat", False),
        ("icuuc.dll", False),
        (r"entropy_gui\_lessons\tables\iris.csv", True),
        (r"entropy_gui\_files\export\templates\findings.css", True),
    ],
)
def test_only_what_the_program_uses_is_bundled(destination, needed):
    assert script("bundle_contents")["is_needed"](destination) is needed


def test_the_icon_has_a_picture_for_each_size(qapp, tmp_path):
    icon = script("windows_icon")
    icon["write_icon"](ROOT / "entropy_gui" / "_ui" / "icon.svg", tmp_path / "icon.ico")
    data, widths = (tmp_path / "icon.ico").read_bytes(), []
    for entry in range(data[4]):
        length, start = struct.unpack_from("<2I", data, 14 + 16 * entry)
        widths.append(QImage.fromData(data[start : start + length]).width())
    assert tuple(widths) == icon["SIZES"]


def test_notices_cover_the_packages_that_were_bundled_and_no_others(tmp_path, monkeypatch):
    (tmp_path / "LICENSE.txt").write_text("Python's")
    monkeypatch.setattr("sys.base_prefix", str(tmp_path))
    sources = [Path(module.__file__) for module in (xlrd, pyqtgraph, QtCore)]
    script("licence_notices")["write_notices"](folder := tmp_path / "licences", sources, ROOT)
    listed = (folder / "README.txt").read_text(encoding="utf-8").splitlines()[-4:]
    assert [line.split()[0] for line in listed] == ["Python", "pyqtgraph", "PySide6_Essentials", "xlrd"]
    assert "Permission is hereby granted" in (folder / "pyqtgraph" / "LICENSE.txt").read_text(encoding="utf-8")
    assert (folder / "LGPL-3.0.txt").exists()


def test_notices_cover_the_libraries_that_came_with_condas_python(tmp_path, monkeypatch):
    (tmp_path / "LICENSE_PYTHON.txt").write_text("Python's")
    (tmp_path / "conda-meta").mkdir()
    for name in ("libexpat", "tk"):
        (notices := tmp_path / name / "info" / "licenses").mkdir(parents=True)
        (notices / "COPYING").write_text(f"Of {name}")
        record = {"name": name, "version": "2.8", "license": "MIT", "files": [f"Library/bin/{name}.dll"]}
        record["extracted_package_dir"] = str(tmp_path / name)
        (tmp_path / "conda-meta" / f"{name}.json").write_text(json.dumps(record))
    monkeypatch.setattr("sys.base_prefix", str(tmp_path))
    sources = [tmp_path / "Library" / "bin" / "libexpat.dll"]
    script("licence_notices")["write_notices"](folder := tmp_path / "licences", sources, ROOT)
    assert (folder / "README.txt").read_text(encoding="utf-8").splitlines()[-1] == "libexpat 2.8: MIT"
    assert (folder / "libexpat" / "COPYING").read_text() == "Of libexpat"
    assert not (folder / "tk").exists()
