"""Handle press, move and release for everything that can be dragged.

A view says what a press takes hold of by returning a `Drag`. The `Dragger` does the rest, alike for every view: it
tells a click from a drag, and lets Esc or another mouse button take the drag back.
"""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QWidget

from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.guard import guarded

_LEFT, _Type = Qt.MouseButton.LeftButton, QEvent.Type
_CLICK_DISTANCE = 3  # A press that moves no further than this is a click.


class Drag:
    """A drag is what a press has taken hold of. A subclass overrides the steps that it needs.

    The steps are `begin`, any number of `move`, `drop` and `end`. If the pointer stays where it was pressed, they are
    `begin`, `end` and `click`. A drag that is taken back goes straight to `end`.
    """

    @property
    def is_outdated(self) -> bool:
        """Return whether something else has changed what is held, which ends the drag where it is."""
        return False

    def begin(self, point: QPointF) -> None:
        """Take hold."""

    def move(self, point: QPointF) -> None:
        """Follow the pointer."""

    def drop(self, point: QPointF) -> None:
        """Finish a drag that moved."""

    def click(self, point: QPointF) -> None:
        """Answer a press that did not move."""

    def end(self, keep: bool) -> None:
        """Let go. Unless `keep` is true, put everything back as it was."""


class EditDrag(Drag):
    """The edits of this drag show at once, and together make one step of undo."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._left_state = session.sandbox

    @property
    def is_outdated(self) -> bool:
        """Return whether a key or a finished job has changed the state since the last step."""
        return self.session.sandbox is not self._left_state

    def begin(self, point: QPointF) -> None:
        self.session.begin_gesture()
        self.note_state()

    def move(self, point: QPointF) -> None:
        self.edit(point)
        self.note_state()

    def edit(self, point: QPointF) -> None:
        """Make the edit that belongs to this position of the pointer."""

    def note_state(self) -> None:
        """Record that the present state is this drag's own doing."""
        self._left_state = self.session.sandbox

    def end(self, keep: bool) -> None:
        self.session.end_gesture(keep)


@guarded
class Dragger(QObject):
    """Run the drags of one widget. Points are in the widget's pixels, divided by `scale`.

    The widget passes each press to `start`. Until the button is released, the dragger takes the mouse's events, so
    the widget's own `mouseMoveEvent` only ever sees hovering.
    """

    def __init__(self, surface: QWidget, scale: float = 1.0) -> None:
        super().__init__(surface)
        self._surface, self._scale = surface, scale
        self.held: Drag | None = None
        self.has_moved = False
        self._start = QPointF()
        self._window: QWindow | None = None  # It is watched for as long as the button is down.

    def start(self, drag: Drag, event: QMouseEvent) -> None:
        """Begin a drag with this press."""
        self._stop(keep=True)
        self.held, self.has_moved, self._start = drag, False, event.position() / self._scale
        # Keys reach the window before its shortcuts, and whichever widget has the focus.
        self._window = self._surface.window().windowHandle()
        self._window.installEventFilter(self)
        self._surface.installEventFilter(self)
        drag.begin(self._start)

    def _let_go(self, keep: bool) -> None:
        drag, self.held = self.held, None
        if drag:
            drag.end(keep or drag.is_outdated)
            self._surface.update()

    def _stop(self, keep: bool) -> None:
        if self._window:
            self._window.removeEventFilter(self)
            self._surface.removeEventFilter(self)
            self._window = None
        self._let_go(keep)

    def _move(self, point: QPointF) -> None:
        if self.held and self.held.is_outdated:
            self._let_go(keep=True)
        self.has_moved = self.has_moved or (point - self._start).manhattanLength() > _CLICK_DISTANCE
        if self.held and self.has_moved:
            self.held.move(point)

    def _release(self, point: QPointF) -> None:
        drag = self.held if self.held and not self.held.is_outdated else None
        if drag and self.has_moved:
            drag.drop(point)
        self._stop(keep=True)
        if drag and not self.has_moved:
            drag.click(point)

    def _take_mouse(self, event: QMouseEvent) -> bool:
        point = event.position() / self._scale
        if event.type() == _Type.MouseButtonRelease and event.button() == _LEFT:
            self._release(point)
        elif event.button() == _LEFT or not event.buttons() & _LEFT:
            self._stop(keep=True)  # The release went elsewhere, such as to a dialog that a key opened.
            return False
        elif event.type() == _Type.MouseMove:
            self._move(point)
        else:
            self._let_go(keep=False)
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            # Esc is taken until the button is up, so that a key that repeats does not go on to end a lecture.
            if event.type() == _Type.KeyPress:
                self._let_go(keep=False)
            event.accept()
            return True
        if watched is not self._surface:
            return False
        if event.type() == _Type.Hide:
            self._stop(keep=True)
        if isinstance(event, QMouseEvent):
            return self._take_mouse(event)
        return event.type() == _Type.ContextMenu
