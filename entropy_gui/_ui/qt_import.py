"""Say what to do when Qt cannot be loaded. This module itself needs no Qt."""

import sys
from importlib import import_module

from entropy_gui._errors import UserError
from entropy_gui._i18n import _


def _advice(error: ImportError) -> str:
    if getattr(sys, "frozen", False):
        return _("Install entropy-gui again. It needs Windows 10 or later.")
    if isinstance(error, ModuleNotFoundError):
        return _("“pip install PySide6-Essentials” installs it.")
    if sys.platform == "linux":
        return _("Install the library that is missing. On Debian and Ubuntu, “python3 run.py” names the packages.")
    return _(
        "Another copy of Qt or ICU, such as conda's, may be in its way. "
        "Install entropy-gui with a Python from python.org, outside conda."
    )


def require_qt() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        cause = _("Qt, which draws the window, cannot be loaded: {reason}.", reason=str(error).rstrip(".。"))
        raise UserError(cause, f"{_advice(error)} {_('--report works without it.')}") from error
