"""Undo and redo edits, with two stacks of states."""

from entropy_gui._sandbox.state import Sandbox


class History:
    def __init__(self, present: Sandbox) -> None:
        self.present = present
        self.past: list[Sandbox] = []
        self.future: list[Sandbox] = []
        self._gesture_start: Sandbox | None = None

    @property
    def in_gesture(self) -> bool:
        return self._gesture_start is not None

    def record(self, state: Sandbox) -> None:
        if state != self.present and not self.in_gesture:
            self.past.append(self.present)
            self.future.clear()
        self.present = state

    def begin(self) -> None:
        """Begin a gesture. All that is recorded until `end` is one step of undo."""
        self.end()
        self._gesture_start = self.present

    def end(self, keep: bool = True) -> None:
        if self._gesture_start is not None:
            reached, self.present, self._gesture_start = self.present, self._gesture_start, None
            if keep:
                self.record(reached)

    def undo(self) -> None:
        self._restore(self.past, self.future)

    def redo(self) -> None:
        self._restore(self.future, self.past)

    def _restore(self, source: list[Sandbox], trail: list[Sandbox]) -> None:
        self.end()
        if source:
            trail.append(self.present)
            # Undo must not reveal answers.
            self.present = source.pop().revealed_like(self.present)
