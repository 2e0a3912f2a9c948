"""Hold a value that is neither saved nor undone, and lapses when what it is about changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._ui.session.controller import Controller

T = TypeVar("T")


class Transient(QObject, Generic[T]):
    changed = Signal()  # when it is set; the controller's own signal covers a lapse

    def __init__(self, controller: Controller, about: Callable[[Analysis], object]) -> None:
        super().__init__(controller)
        self._about: Callable[[], object] = lambda: about(controller.analysis)
        self._value: T | None = None
        self._set_for: object = None
        controller.changed.connect(self._drop_if_stale)

    @property
    def value(self) -> T | None:
        self._drop_if_stale()
        return self._value

    def set(self, value: T | None) -> None:
        if value != self.value:
            self._value, self._set_for = value, None if value is None else self._about()
            self.changed.emit()

    def _drop_if_stale(self) -> None:
        if self._value is not None and self._set_for != self._about():
            self._value = self._set_for = None
