"""Keeps what the opening screen does not need out of the launch."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, QTimer

_SOON_WANTED = ("numpy.ma", ".views.tree.gestures", ".views.tree.panel")  # np.unique imports the first
_PAUSE = 400  # milliseconds


def import_ahead(window: QObject) -> None:
    """After the launch, and one at a time, so that the first table and the first tree do not wait for these."""
    for turn, module in enumerate(_SOON_WANTED, 1):
        QTimer.singleShot(turn * _PAUSE, window, partial(import_module, module, __package__))


def deferred(module: str, name: str) -> Callable[..., Any]:
    """Stands for a function or a class in a module of `_ui`, which is imported at the first call."""
    return lambda *arguments, **options: getattr(import_module(f".{module}", __package__), name)(*arguments, **options)
