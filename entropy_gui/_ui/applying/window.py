"""Ask for another table, apply the tree to it, and show its rows with their answers."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtWidgets import QDialog, QTableView, QWidget
from shiboken6 import isValid

from entropy_gui._errors import UserError
from entropy_gui._files.applying import Applied, apply_tree
from entropy_gui._files.atomic import refuse_source
from entropy_gui._files.export.formats import write_export
from entropy_gui._files.export.writers import Subject
from entropy_gui._files.read_process import read_in_process
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.text.applied import applied_summary
from entropy_gui._scoring.arrays import Indices
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.applying.model import PREDICTION, PROBABILITY, AppliedModel
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import text_width
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import button, column, frame, row, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded

_MAX_NOTES = 4
_ROW_HEIGHT = 24
_FITTED_COLUMNS, _WIDEST_COLUMN = 100, 230
_LARGEST = QSize(1280, 800)


def apply_in_window(parent: QWidget, session: Session, look: Look, given: Path | Table) -> None:
    """Apply the tree in the background, and then show the result. Any error goes to the main window."""
    sandbox = session.sandbox

    def show(applied: Applied) -> None:
        AppliedWindow(parent, session, applied, look).open()

    session.jobs.start(
        "apply", lambda progress: apply_tree(sandbox, given, progress, read_in_process), show, _("Applying the tree…")
    )


@guarded
class AppliedWindow(QDialog):
    """Show how the tree did on another table, and its rows. The window is modal, so the tree stays as it was."""

    def __init__(self, parent: QWidget, session: Session, applied: Applied, look: Look) -> None:
        super().__init__(parent)
        self._session, self._applied = session, applied
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("The tree applied to {name}", name=applied.other.table.name))
        self.headline, self.detail, self.notes, self.status = wrapped("headline"), wrapped("soft"), wrapped(), wrapped()
        summary = applied_summary(applied.answers, applied.figures)
        self.headline.setText(summary.headline)
        self.detail.setText(summary.detail)
        notices = frame(column(self.notes, margins=(10, 6, 10, 6)), "notice")
        self._show_notes(applied.notes)

        self.rows = AppliedModel(self, applied, look)
        self.table = self._table()
        self.save_button = button(_("Save as CSV…"), self._save, "primary")
        footer = row(self.status, button(_("Close"), self.close), self.save_button, spacing=8)
        footer.setStretch(0, 1)
        top = column(self.headline, self.detail, spacing=2)
        card = frame(column(self.table, margins=(4, 4, 4, 4)))
        layout = column(top, notices, card, footer, spacing=10, margins=(16, 14, 16, 14))
        layout.setStretchFactor(card, 1)
        self.setLayout(layout)
        notices.setVisible(bool(applied.notes))
        self.resize((parent.size() * 0.88).boundedTo(_LARGEST))
        self.table.selectRow(0)
        self.table.setFocus()

    def _show_notes(self, notes: list[str]) -> None:
        shown = notes
        if len(notes) > _MAX_NOTES:
            shown = [*notes[: _MAX_NOTES - 1], _("… and {n} more", n=len(notes) - _MAX_NOTES + 1)]
            self.notes.setToolTip(tooltip("\n".join(notes)))
        self.notes.setText("\n".join(shown))

    def _table(self) -> QTableView:
        table, rows = QTableView(), self.rows
        table.setObjectName("applied")
        table.setAccessibleName(_("Table"))
        table.setModel(rows)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setIconSize(QSize(14, 14))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.sectionClicked.connect(self._sort)
        table.selectionModel().currentRowChanged.connect(self._explain)
        sample = [*range(0, rows.rowCount(), rows.rowCount() // 20 + 1), rows.rowCount() - 1]
        for section in range(min(rows.columnCount(), _FITTED_COLUMNS)):
            cells = max(text_width(rows.text(each, section)) for each in sample) + (44 if section == PREDICTION else 24)
            table.setColumnWidth(
                section, int(min(max(cells, text_width(rows.heading(section), 13, True) + 38), _WIDEST_COLUMN))
            )
        return table

    def _explain(self, current: QModelIndex) -> None:
        self.status.setText(self.rows.reason(current.row()) if current.isValid() else "")

    def _sort(self, section: int) -> None:
        """Sort by a column, or reverse the order. Probabilities and predictions start with the highest."""
        rows = self.rows
        starts_high = section in (PREDICTION, PROBABILITY) and section < rows.leading
        descending = not rows.descending if section == rows.sorted_by else starts_high

        def show(order: Indices) -> None:
            rows.show_in_order(section, descending, order)
            self.table.setCurrentIndex(rows.index(0, section))
            self._explain(self.table.currentIndex())

        self._session.jobs.start("sort applied", lambda _progress: rows.order_by(section, descending), show)

    def _save(self) -> None:
        """Write the rows in the order in which they are shown."""
        session, other = self._session, self._applied.other.table
        folder = Path(other.source.path).parent if other.source else Path()
        suggestion = folder / f"{Path(other.name).stem} - {_('predictions')}.csv"
        if not (path := dialogs.ask_path_to_write(self, suggestion, {".csv": "CSV"})):
            return
        tables, order, sandbox, view = session.stack.tables(), self.rows.order, session.sandbox, session.view

        def write(progress: Progress) -> None:
            for table in tables:
                refuse_source(path, table)
            write_export("applied", path, Subject(sandbox, view, progress=progress, applied=self._applied, order=order))

        def done(_nothing: None) -> None:
            session.publish(written := _("Written to {path}", path=str(path)))
            if isValid(self):  # it may have been closed meanwhile
                self.status.setText(written)

        def failed(error: Exception) -> None:
            if isinstance(error, UserError) and isValid(self):
                self.status.clear()
                dialogs.tell(self, str(error))
            else:
                session.errors.report(error)

        self.status.setText(_("Exporting “{name}”…", name=path.name))
        session.jobs.write(path, write, done, _("Exporting “{name}”…", name=path.name), failed)

    def done(self, result: int) -> None:
        self._session.jobs.cancel("sort applied")
        super().done(result)
