"""Edit a number of the lab in place. What is refused is explained there too, so that nothing moves."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.lab.typed_numbers import LONGEST
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.to_lab import edit_lab
from entropy_gui._ui.theme.painter import text_width
from entropy_gui._ui.views.lab.bars import NumberField
from entropy_gui._ui.widgets.cell_editor import ENTER_KEYS, TAB_KEYS, CellEditor, direction_of
from entropy_gui._ui.widgets.controls import label

_PROBLEM_WIDTH = 300


class FieldEditor(QObject):
    def __init__(self, canvas: Canvas, fields: Callable[[], list[NumberField]]) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._fields = canvas, canvas.session, fields
        self._index: int | None = None
        self._field: NumberField | None = None
        self.line = CellEditor(canvas.viewport(), canvas.look, _("A count, a probability or a fraction"), self._press)
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.setMaxLength(LONGEST)
        self.problem = label("", "wrong", wrap=True)
        self.problem.setParent(canvas.viewport())
        self._close()
        self.line.left.connect(self.finish)
        self.line.textEdited.connect(self._fit)
        self._session.changed.connect(self._close)
        self._session.input_wanted.connect(self.finish)

    def open(self, index: int) -> None:
        self._index, self._field = index, self._fields()[index]
        self.line.start_with(self._field.text)
        self._fit()
        self.line.show()
        self.line.raise_()
        self.line.setFocus()
        self.line.selectAll()

    def _fit(self) -> None:
        """Widen the editor as a list is typed into it."""
        if self._field:
            box, limit = self._field.box.adjusted(-3, -3, 3, 3), self._canvas.logical.width()
            width = min(max(box.width(), text_width(self.line.text(), 14) + 28), limit)
            box.moveLeft(min(max(box.center().x() - width / 2, 0), limit - width))
            box.setWidth(width)
            self.line.setGeometry(self._canvas.scaled(box).toRect())
        self.problem.hide()

    def _close(self) -> None:
        self._index = self._field = None
        if self.line.hasFocus():
            self._canvas.setFocus()
        self.line.hide()
        self.problem.hide()

    def _explain(self, error: UserError) -> None:
        line, width = self.line.geometry(), self._canvas.look.px(_PROBLEM_WIDTH)
        self.problem.setText(str(error))
        self.problem.ensurePolished()
        height = self.problem.heightForWidth(width)
        left = min(max(line.center().x() - width // 2, 4), self._canvas.viewport().width() - width - 4)
        self.problem.setGeometry(left, max(line.top() - height - 4, 0), width, height)
        self.problem.show()
        self.problem.raise_()

    def _commit(self, field: NumberField) -> bool:
        """Take what was typed. A number that was left alone keeps the digits that were not shown."""
        typed = self.line.text().strip()
        try:
            if typed and typed != field.text:
                edit_lab(self._session, field.apply(typed))
        except UserError as error:
            self._explain(error)
            return False
        self._close()
        return True

    def finish(self) -> None:
        if field := self._field:
            self._close()
            self._commit(field)

    def _press(self, event: QKeyEvent) -> bool:
        index, field = self._index, self._field
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif index is not None and field and event.key() in (*ENTER_KEYS, *TAB_KEYS):
            if self._commit(field) and event.key() in TAB_KEYS:
                self.open((index + direction_of(event)) % len(self._fields()))
        else:
            return False
        return True
