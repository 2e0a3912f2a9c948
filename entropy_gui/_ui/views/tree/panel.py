"""Beside the tree: its accuracy, the hold-out, the confusion table, and one row's way down."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QTableView, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.formatting import parse_value, value_text, weight_text
from entropy_gui._sandbox.data.table import Column
from entropy_gui._sandbox.edits.setting_edits import hold_out
from entropy_gui._sandbox.state import Holdout, Stage
from entropy_gui._sandbox.text.phrases import result_text, seen_rows_warning, tree_summary
from entropy_gui._sandbox.text.trace import values_of
from entropy_gui._scoring.arrays import Sums
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import elided, text_width
from entropy_gui._ui.views.tree.commands import regrow
from entropy_gui._ui.views.tree.tracing import trace_row
from entropy_gui._ui.widgets.controls import STRETCH, OwnKeys, button, column, frame, label, row, tooltip
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Said, scrolling

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_SHARES = (0.0, 0.1, 0.2, 0.3, 0.5)
_ROW_HEIGHT = 24


@guarded
class ConfusionModel(QAbstractTableModel):
    def __init__(self, parent: QObject, look: Look) -> None:
        super().__init__(parent)
        self._look = look
        self.names: list[str] = []
        self.counts: Sums = np.zeros(
            (0, 0),
        )

    def fill(self, names: list[str], counts: Sums) -> None:
        self.beginResetModel()
        self.names, self.counts = names, counts
        self.endResetModel()

    def heading(self, section: int) -> str:
        return elided(self.names[section], 80, 13, True)

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.names)

    columnCount = rowCount

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role == _Role.BackgroundRole and index.row() == index.column():
            return self._look.colour("wash")
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        return weight_text(self.counts[index.row(), index.column()]) if role == _Role.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if section >= len(self.names):
            return None
        if role == _Role.ToolTipRole:
            return tooltip(self.names[section])
        return self.heading(section) if role == _Role.DisplayRole else None


def headline(session: Session) -> Said:
    tree = session.tree.value
    if tree is None:
        return _("Accuracy"), "…", "", _("Counting…"), "soft"
    if tree.test:
        seen = session.sandbox.tree_saw_test_rows
        title = _("Test accuracy, on rows it has seen") if seen else _("Test accuracy")
        return title, result_text(tree.test), "", tree_summary(session.sandbox, tree), "soft"
    return _("Accuracy"), result_text(tree.training), "", tree_summary(session.sandbox, tree), "soft"


class TreePanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[object, ...] = ()
        self.headline = Headline(look)
        self.share, self._seed = QComboBox(), QSpinBox()
        self.share.addItems([f"{share:.0%}" if share else _("Off") for share in _SHARES])
        self.share.setAccessibleName(_("Hold out"))
        self.share.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, keys 1 to 3 must not change the share
        self._warning = label("", "wrong", wrap=True)
        self._regrow = button(_("Grow it afresh"), lambda: regrow(session))
        self._seed.setAccessibleName(_("Seed"))
        self._seed.setRange(0, 9999)
        self._seed.setPrefix(_("Seed") + " ")
        self._seed.setKeyboardTracking(False)
        self.share.activated.connect(self._set_holdout)
        self._seed.valueChanged.connect(self._set_holdout)
        self.confusion, self._grid = ConfusionModel(self, look), QTableView()
        self._grid.setObjectName("plain")
        self._grid.setStyleSheet("QHeaderView::section { padding: 3px 2px }")
        self._grid.setAccessibleName(_("Confusion table"))
        self._grid.setModel(self.confusion)
        self._grid.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._grid.setShowGrid(False)
        self._grid.setCornerButtonEnabled(False)
        self._grid.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self._grid_title, self.trace = label("", "soft", wrap=True), label(wrap=True)
        self.typing = button(_("Type a new row"), self._follow_form)
        self.typing.setCheckable(True)
        self.fields: dict[int, QComboBox | QLineEdit] = {}
        self._form = QFormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        for field in (self.share, self._seed):
            OwnKeys(field)
        body = column(
            row(label(_("Hold out")), self.share, self._seed, STRETCH),
            label(_("Held-out rows take no part in any score, so they show overfitting."), "soft", wrap=True),
            self._warning,
            self._regrow,
            label(_("Follow a row"), "title"),
            self.trace,
            frame(self._form, "plain"),
            row(self.typing, STRETCH),
            label(_("Confusion table"), "title"),
            self._grid_title,
            self._grid,
            STRETCH,
            spacing=8,
            margins=(PAD, 6, PAD, PAD),
        )
        self.setLayout(column(self.headline, scrolling(body), spacing=0))
        for signal in (session.changed, session.derived):
            signal.connect(self._follow)
        session.selection.changed.connect(self._follow_trace)
        self._follow()

    def _set_holdout(self) -> None:
        self._session.edit(hold_out, Holdout(_SHARES[self.share.currentIndex()], self._seed.value()))

    def _follow(self) -> None:
        session = self._session
        tree, sandbox = session.tree.value, session.sandbox
        shown = (tree, sandbox.hidden, sandbox.holdout, sandbox.tree_saw_test_rows)
        if session.view.stage is not Stage.TREE or self._shown == shown:
            return
        self._shown = shown
        self._warning.setText(seen_rows_warning(sandbox))
        for widget in (self._warning, self._regrow):
            widget.setVisible(sandbox.tree_saw_test_rows)
        self.headline.say(*headline(session), hidden=session.sandbox.hidden)
        self.share.setCurrentIndex(int(np.argmin(abs(np.array(_SHARES) - sandbox.holdout.share))))
        with QSignalBlocker(self._seed):
            self._seed.setValue(min(sandbox.holdout.seed, self._seed.maximum()))
        self._seed.setVisible(bool(sandbox.holdout.share))
        self._follow_confusion(None if sandbox.hidden else tree)
        self._follow_form()

    def _follow_confusion(self, tree: TreeStats | None) -> None:
        classes = self._session.analysis.data.classes
        order, tested = classes.order if tree else [], tree is not None and tree.test
        counts = (tree.test or tree.training).confusion if tree else self.confusion.counts
        self.confusion.fill([classes.names[k] for k in order], counts[order][:, order])
        for i, most in enumerate(self.confusion.counts.max(axis=0, initial=0)):
            texts = (self.confusion.heading(i), weight_text(most))
            self._grid.setColumnWidth(i, int(max(text_width(text, 13, True) for text in texts)) + 10)
        title = (
            _("Held-out rows: true class down, predicted across.")
            if tested
            else _("True class down, predicted across.")
        )
        self._grid_title.setText(title if tree else "?")
        self._grid.setFixedHeight(_ROW_HEIGHT * (min(len(order), 8) + 1) + 16)

    def _field(self, feature: Column, value: float | None) -> QComboBox | QLineEdit:
        text = "" if value is None else value_text(feature, value)
        if feature.ordered:
            typed = QLineEdit(text, placeholderText=_("blank"))
            typed.textEdited.connect(self._read_form)
            return typed
        chosen = QComboBox(minimumContentsLength=6)
        chosen.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        chosen.addItems([_("blank"), *feature.labels])
        chosen.setCurrentIndex(0 if value is None else int(value) + 1)
        chosen.activated.connect(self._read_form)
        return chosen

    def _follow_form(self) -> None:
        session, tree = self._session, self._session.tree.value
        while self._form.rowCount():
            self._form.removeRow(0)
        self.fields = {}
        self.typing.setEnabled(tree is not None and bool(tree.features))
        if tree and self.typing.isChecked():
            values = session.selection.typed_row or (
                values_of(tree, int(session.selection.rows[0])) if len(session.selection.rows) else {}
            )
            for index in tree.features:
                feature = tree.data.column(index)
                field = self.fields[index] = self._field(feature, values.get(index))
                field.setAccessibleName(feature.name)
                OwnKeys(field)
                self._form.addRow(label(elided(feature.name, 110)), field)
            self._read_form()
        elif session.selection.typed_row is not None and not self.typing.isChecked():
            session.selection.select([])
        self._follow_trace()

    def _read_form(self) -> None:
        values = {}
        for index, field in self.fields.items():
            feature = self._session.analysis.data.column(index)
            if isinstance(field, QComboBox):
                value = field.currentIndex() - 1.0 if field.currentIndex() else None
            elif (value := parse_value(feature, field.text())) is None and field.text().strip():
                self._session.selection.select([])
                self.trace.setText(_("“{text}” is no value of “{name}”.", text=field.text(), name=feature.name))
                return
            if value is not None:
                values[index] = value
        self._session.selection.select([], values)

    def _follow_trace(self) -> None:
        trace = trace_row(self._session)
        steps = [f"{number}. {step}" for number, step in enumerate(trace.steps, 1)] if trace else []
        self.trace.setText("\n".join(steps) or _("Select a row in the table to see it run down the tree."))
