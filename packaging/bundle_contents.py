"""What the frozen program leaves out of all that PyInstaller finds."""

from pathlib import PureWindowsPath

from entropy_gui._files.reading.cells.date_syntax import _MONTH_LANGUAGES
from entropy_gui._i18n import LANGUAGES

UNUSED_MODULES = [
    "_polars_runtime_32",  # needs AVX2; polars takes its compatible runtime instead
    "pkg_resources",
    "PySide6.QtNetwork",
    "PySide6.QtTest",
    "PySide6.QtUiTools",
    "pyqtgraph.examples",
    "pyqtgraph.opengl",
    "setuptools",
    "sqlite3",
    "ssl",
    "tkinter",
]
# pyqtgraph imports the two of OpenGL, although nothing is drawn with them.
_QT_LIBRARIES = {f"qt6{name}" for name in ("core", "gui", "widgets", "svg", "opengl", "openglwidgets")}
_QT_PLUGINS = {"qwindows", "qoffscreen", "qsvg", "qsvgicon"}
# Windows 10 has its own. Another ICU, such as conda's, would keep Qt from loading.
_SYSTEM_LIBRARIES = ("icu", "ucrtbase", "api-ms-win-")


def is_needed(destination: str) -> bool:
    """`destination` is the file's place in the program's folder."""
    path = PureWindowsPath(destination.lower())
    match path.parts:
        case ("pyside6", "plugins", *_):
            return path.stem in _QT_PLUGINS
        case ("pyside6", "translations", name):
            return name == "qtbase_zh_cn.qm"
        case ("pyside6", name) if name.startswith(("qt6", "opengl32sw")):
            return path.stem in _QT_LIBRARIES
        case ("babel", "locale-data", _):
            return path.stem.partition("_")[0] in ("root", *LANGUAGES, *_MONTH_LANGUAGES)
    return not (path.suffix == ".dll" and path.name.startswith(_SYSTEM_LIBRARIES))
