"""Keep an exception in a method that Qt calls from crashing the process.

On Python 3.11 an error raised by the interpreter itself, such as an IndexError, becomes an exception object only
when it is caught. PySide6 6.12 reads it as one regardless. Catching it once, and raising it again, is enough.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def _caught_once(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception:
            raise

    return call


def unguarded(cls: type) -> list[str]:
    """List the class's own overrides of Qt methods that have no guard yet."""
    qt_bases = [base for base in cls.__mro__ if base.__module__.startswith("PySide6")]
    return [
        name
        for name, member in vars(cls).items()
        if inspect.isfunction(member)
        and not (name.startswith("_") or hasattr(member, "__wrapped__"))
        and any(hasattr(base, name) for base in qt_bases)
    ]


def guarded(cls: type[T]) -> type[T]:
    for name in unguarded(cls):
        setattr(cls, name, _caught_once(getattr(cls, name)))
    return cls
