"""Let the user set how a file is read, with a live preview from the same parser."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QGridLayout,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from entropy_gui._errors import UserError
from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.table import Source, Table
from entropy_gui._sandbox.text.column_remarks import column_notes
from entropy_gui._ui.parts.column_menus import kind_name
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import STRETCH, button, column, label, row

_PREVIEW_ROWS, _PREVIEW_CELLS = 50, 3_000
_ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252", "big5", "shift_jis", "euc-kr", "cp1250", "cp1251", "mac-roman")


def _choices() -> dict[str, tuple[str, dict[Any, str]]]:
    separators = {",": _("Comma"), ";": _("Semicolon"), "\t": _("Tab"), "|": _("Pipe"), " ": _("Spaces")}
    return {
        "encoding": (_("Encoding"), {name: name for name in _ENCODINGS}),
        "separator": (_("Separator"), separators),
        "decimal": (_("Decimal mark"), {".": _("Point: 1.5"), ",": _("Comma: 1,5")}),
        "sheet": (_("Sheet"), {}),
        "day_first": (_("Dates"), {True: _("Day first"), False: _("Month first")}),
    }


class ImportPanel(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        source: Source,
        accept: Callable[[Source], object],
        focus: str = "",
    ) -> None:
        super().__init__(parent)
        self._session, self.source, self._accept = session, source, accept
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Import settings: {name}", name=Path(source.path).name or _("Pasted table")))
        self.boxes = {name: self._box(name, choices) for name, (_title, choices) in _choices().items()}
        self.header_row = QSpinBox(maximum=99_999)
        self.header_row.setSpecialValueText(_("No header"))
        self.header_row.setValue(1 if source.options.header_row is None else source.options.header_row)
        self.header_row.valueChanged.connect(lambda line: self._set(header_row=line))
        fields: dict[str, tuple[str, QWidget]] = {name: (_choices()[name][0], box) for name, box in self.boxes.items()}
        fields["header_row"] = (_("Header row"), self.header_row)
        grid = QGridLayout()
        for i, (title, field) in enumerate(fields.values()):
            field.setAccessibleName(title)
            grid.addLayout(column(label(title, "soft"), field, spacing=2), i // 3, i % 3)
            grid.setColumnStretch(i % 3, 1)
        self.apart = QCheckBox(_("Keep spellings apart (Yes, yes)"))
        self.apart.setChecked(not source.options.merge_spellings)
        self.apart.toggled.connect(lambda on: self._set(merge_spellings=not on))
        self._totals = QCheckBox(_("Read totals and units rows as data"))
        self._totals.setChecked(source.options.keep_summary_rows)
        self._totals.toggled.connect(lambda on: self._set(keep_summary_rows=on))
        self.class_counts = QCheckBox(_("The last columns count each class"))
        self.class_counts.clicked.connect(lambda on: self._set(class_counts=on))
        self.preview, self.notes = QTableWidget(), label(wrap=True)
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.preview.setTabKeyNavigation(False)
        self.preview.verticalHeader().setDefaultSectionSize(24)
        self.open_button = button(_("Open"), self._open, "primary")
        self.open_button.setDefault(True)
        footer = row(
            STRETCH,
            button(_("Cancel"), self.close),
            self.open_button,
        )
        self.setLayout(
            column(
                grid,
                row(self.apart, self._totals, self.class_counts, STRETCH, spacing=18),
                self.preview,
                self.notes,
                footer,
                spacing=10,
                margins=(14, 12, 14, 12),
            )
        )
        self.resize(860, 560)
        fields.get(focus, ("", self.open_button))[1].setFocus()
        self.finished.connect(lambda: session.jobs.cancel("preview"))
        self._set()

    def _box(self, name: str, choices: dict[Any, str]) -> QComboBox:
        box, chosen = QComboBox(editable=name == "encoding"), getattr(self.source.options, name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItem(_("Automatic"), None)
        if chosen is not None and chosen not in choices:
            box.addItem(chosen, chosen)
        for value, text in choices.items():
            box.addItem(text, value)
        box.setCurrentIndex(0 if chosen is None else box.findData(chosen))
        # An encoding that was typed in has a text but no data.
        box.activated.connect(
            lambda i: self._set(**{name: box.itemText(i) if i and box.itemData(i) is None else box.itemData(i)})
        )
        return box

    def _set(self, **changes: Any) -> None:
        if changes.keys() & {"sheet", "separator"}:  # these make other columns
            changes |= {"kinds": (), "ignored": ()}
        source = self.source = replace(self.source, options=replace(self.source.options, **changes))
        self._session.jobs.start(
            "preview", lambda progress: table_from(source, progress, _PREVIEW_ROWS), self._show, failed=self._fail
        )

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            self._session.errors.report(error)
        self.preview.setColumnCount(0)
        self.preview.setRowCount(0)
        self.notes.setText(str(error))
        self.open_button.setEnabled(False)

    def _show(self, table: Table) -> None:
        self.open_button.setEnabled(True)
        self.notes.setText("\n".join(str(note.text) for note in [*table.notes, *column_notes(table)][:6]))
        for name, box in self.boxes.items():
            used = getattr(table.read_with, name)
            guess = _choices()[name][1].get(used, used) if getattr(self.source.options, name) is None else None
            box.setItemText(0, _("Automatic") if guess is None else _("Automatic ({guess})", guess=guess))
            box.setEnabled(used is not None or name == "decimal" or box.currentIndex() > 0)
        self.class_counts.setChecked(bool(table.read_with.class_counts))
        for sheet in table.sheets:
            if self.boxes["sheet"].findData(sheet) < 0:
                self.boxes["sheet"].addItem(sheet, sheet)
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(table.read_with.header_row or 0)
        self._show_cells(table)

    def _show_cells(self, table: Table) -> None:
        rows = min(table.row_count, max(_PREVIEW_CELLS // len(table.columns), 3))
        self.preview.setRowCount(rows)
        self.preview.setColumnCount(len(table.columns))
        for x, each in enumerate(table.columns):
            heading = f"{each.name[:40]}\n{kind_name(None if each.ignored else each.kind)}"
            self.preview.setHorizontalHeaderItem(x, item := QTableWidgetItem(heading))
            item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            for y in range(rows):
                self.preview.setItem(y, x, QTableWidgetItem("" if each.ignored else cell_text(each, y)[:60]))
        if len(table.columns) <= 100:
            self.preview.resizeColumnsToContents()

    def _open(self) -> None:
        self._accept(self.source)
        self.close()
