"""Keeps what the opening screen does not need out of the launch."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def deferred(module: str, name: str) -> Callable[..., Any]:
    """Stands for a function or a class in a module of `_ui`, which is imported at the first call."""
    return lambda *arguments, **options: getattr(import_module(f".{module}", __package__), name)(*arguments, **options)
