"""Follow a slow result for the window. It is worked out in the background, and dropped once it is stale."""

from functools import partial
from typing import Any, Generic, TypeVar

from entropy_gui._sandbox.analysis.slow_result import SlowResult
from entropy_gui._ui.session.controller import Controller

T = TypeVar("T")
INSTANT_CELLS = 400_000  # less work than this is done on the spot, so that nothing flickers


class Derived(Generic[T]):
    """Hold one slow result for the state that the window shows.

    Work starts when `value` is read. The controller's `derived` signal tells when a background job has delivered.
    """

    def __init__(self, controller: Controller, result: SlowResult[T], after: "Derived[Any] | None" = None) -> None:
        """Start to follow a result. `after` follows the result that this one is declared to come after."""
        self._controller, self._result, self._after = controller, result, after
        self._key: list[object] | None = None  # of the value, or of the running job
        self._value: T | None = None
        self._checked = controller.analysis  # the state that the key was last compared with
        controller.changed.connect(self._drop_if_stale)

    @property
    def value(self) -> T | None:
        """Return the result, or None while it is being worked out."""
        self.start()
        return self._value

    def start(self) -> None:
        """Begin the work, unless it is done, is under way, or has to wait."""
        self._drop_if_stale()
        if self._key is not None or self._must_wait():
            return
        result, sandbox = self._result, self._checked.sandbox
        self._key = result.key(sandbox)
        if result.remaining_cost(sandbox) <= INSTANT_CELLS:
            self._value = result(sandbox)
        else:
            self._controller.jobs.start(result.name, partial(result, sandbox), self._take)

    @property
    def _is_dragging(self) -> bool:
        return self._controller.document.history.in_gesture

    def _must_wait(self) -> bool:
        if self._after is not None and self._after.value is None:
            return True
        waits_for_drag = self._is_dragging and not self._result.follows_drag
        return waits_for_drag and not self._result.is_ready(self._checked.sandbox)

    def _drop_if_stale(self) -> None:
        if self._checked is self._controller.analysis:
            return
        self._checked = self._controller.analysis
        if self._key is None:
            return
        gives_way_to_drag = self._after is not None and self._value is None and self._is_dragging
        if gives_way_to_drag or self._key != self._result.key(self._checked.sandbox):
            self._key = self._value = None
            self._controller.jobs.cancel(self._result.name)

    def _take(self, value: T) -> None:
        self._value = value
        self._controller.derived.emit()
