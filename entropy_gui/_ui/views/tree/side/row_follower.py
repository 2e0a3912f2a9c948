"""Describe one row's way down the tree, for a row that is selected in the table or typed here."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import parse_value, value_text
from entropy_gui._sandbox.data.table import Column
from entropy_gui._sandbox.text.trace import values_of
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.painter import elided
from entropy_gui._ui.views.tree.tracing import trace_row
from entropy_gui._ui.widgets.controls import STRETCH, OwnKeys, button, column, frame, label, row, wrapped


class RowFollower(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.trace = wrapped()
        self.typing = button(_("Type a new row"), self.follow_tree)
        self.typing.setCheckable(True)
        self.fields: dict[int, QComboBox | QLineEdit] = {}
        self._form = QFormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self.setLayout(column(self.trace, frame(self._form, "plain"), row(self.typing, STRETCH)))
        session.selection.changed.connect(self._follow_trace)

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

    def follow_tree(self) -> None:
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
                self.trace.setText(
                    _("“{text}” is not a valid value of “{name}”.", text=field.text(), name=feature.name)
                )
                return
            if value is not None:
                values[index] = value
        self._session.selection.select([], values)

    def _follow_trace(self) -> None:
        trace = trace_row(self._session)
        steps = [f"{number}. {step}" for number, step in enumerate(trace.steps, 1)] if trace else []
        self.trace.setText("\n".join(steps) or _("Select a row in the table to see it run down the tree."))
