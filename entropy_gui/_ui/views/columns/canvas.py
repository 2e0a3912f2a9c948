"""Put the Columns view together: the question about the target, a sentence on it, the headings and the list."""

from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.offers import offers_of
from entropy_gui._sandbox.shaking.importances import ShakenColumns, shaken_columns
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.column_facts import column_facts_of
from entropy_gui._sandbox.text.forest import importance_meaning, sample_note
from entropy_gui._sandbox.text.skyline import key_text, overall_text
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.target_menu import TargetQuestion
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import Shaker
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter, elided
from entropy_gui._ui.views.columns.figure import HEADINGS, LineLayout, paint_headings
from entropy_gui._ui.views.columns.lines import Cell, ColumnLines
from entropy_gui._ui.views.columns.listing import ColumnList
from entropy_gui._ui.views.columns.question import QuestionBar
from entropy_gui._ui.widgets.controls import LineLabel, button, column, label, row, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded


class ColumnSearch(QObject):
    """Remember which columns are listed, and in which order. Each table starts with a new search."""

    changed = Signal()
    focus_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reset()
        session.opened.connect(self._reset)
        session.part(TargetQuestion).settled.connect(self._reset)  # or a search for the target would hide all others

    def _reset(self) -> None:
        self.text, self.only_remarked = "", False
        self.by, self.reverse = Cell.EXPLAINS, False
        self.changed.emit()

    def find(self, text: str) -> None:
        self.text = text
        self.changed.emit()

    def sort(self, by: Cell) -> None:
        """Sort by a cell, or in the opposite order if the lines are sorted by it already."""
        self.by, self.reverse = by, by is self.by and not self.reverse
        self.changed.emit()

    def list_only_remarked(self, only: bool) -> None:
        self.only_remarked = only
        self.changed.emit()

    def order_of(self, lines: ColumnLines) -> list[int]:
        """List the columns that are wanted. A name must hold every word of the text, in any case."""
        words, listed = self.text.casefold().split(), lines.order(self.by, self.reverse)
        if self.only_remarked:
            listed = sorted(filter(lines.remarks, listed), key=lambda index: not lines.is_doubtful(index))
        return [index for index in listed if all(word in lines.data.name_of(index).casefold() for word in words)]


@guarded
class Headings(QWidget):
    """The headings stand still above the list. A click on one sorts by it."""

    def __init__(self, listing: ColumnList, search: ColumnSearch, look: Look) -> None:
        super().__init__()
        self._listing, self._search, self._look = listing, search, look
        self.setFixedHeight(look.px(HEADINGS))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(_("Headings"))
        self.setToolTip(
            tooltip(
                _(
                    "“Explains” is the share of the target's entropy or variance that a column removes by itself, "
                    "less what chance would give it. Click a heading to sort by it. The picture's heading gives the "
                    "order of the file."
                )
            )
        )

    @property
    def line_layout(self) -> LineLayout:
        width = self._listing.viewport().width() / self._look.scale
        return LineLayout(QRectF(0, 0, width, HEADINGS), self._listing.asks_for_target, self._listing.is_shaken)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            qt.scale(self._look.scale, self._look.scale)
            data, search = self._listing.lines.data, self._search
            paint_headings(Painter(qt, self._look), self.line_layout, data, search.by, search.reverse)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, layout = event.position().x() / self._look.scale, self.line_layout
        self._search.sort(next((cell for cell in reversed(layout.shares) if layout.cell(cell).left() <= x), Cell.NAME))


class ColumnsView(Canvas):
    zoomable = False
    fills_stage = True

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Columns"))
        self.search = session.part(ColumnSearch)
        self._shown: tuple[object, ...] = ()
        self.question = QuestionBar(session)
        self.list = ColumnList(session, look, ColumnLines(session.analysis, None, None, None))
        self.headings = Headings(self.list, self.search, look)
        self.overall, self._key = label("", "title"), LineLabel("soft")
        self.overall.setVisible(look.scale == 1)  # a lecture has it as its headline
        self.remarked = button("", self._toggle_remarked, "quiet", _("Show all columns"))
        self._nothing_found = label(_("No column has such a name."), "soft")
        self._nothing_found.setAlignment(Qt.AlignmentFlag.AlignCenter)
        about = row(self.overall, self._key, self.remarked, spacing=8, margins=(12, 2, 6, 0))
        question = row(self.question, margins=(6, 2, 6, 0))
        self.shake_note = wrapped("soft")
        note = row(self.shake_note, margins=(12, 0, 12, 0))
        parts = (question, about, note, self.headings, self._nothing_found, self.list)
        self.viewport().setLayout(column(*parts, spacing=2))
        self.setFocusProxy(self.list)
        self.list.verticalScrollBar().rangeChanged.connect(self.headings.update)
        self.search.changed.connect(self._follow_search)
        for signal in (session.changed, session.derived, session.part(TargetQuestion).changed):
            signal.connect(self._follow)
        self._follow()

    def paint_figure(self, painter: Painter) -> None:
        """Paint nothing, since the widgets cover the canvas."""

    def _toggle_remarked(self) -> None:
        self.search.list_only_remarked(not self.search.only_remarked)

    def _follow(self) -> None:
        session, analysis = self.session, self.session.analysis
        if session.view.stage is not Stage.COLUMNS:
            return
        self.question.follow()
        binned, facts = session.result(explains_of), session.result(column_facts_of)
        chances = session.result(chance_of) if binned and shows_chance(analysis.sandbox, session.view) else None
        offers = session.result(offers_of) or ()
        shaken = self._follow_shake()
        shown = (
            analysis.node_data,
            analysis.sandbox.target_guessed,
            analysis.sandbox.hidden,
            id(binned),
            id(facts),
            id(chances),
            offers,
            shaken,
        )
        if shown != self._shown:
            self._shown = shown
            self.overall.setText(elided(overall_text(analysis.node_data), 520, 14, bold=True))
            self._key.say(key_text(analysis.data))
            self._list(ColumnLines(analysis, binned, facts, chances, offers, shaken.importances if shaken else None))
        self.headings.update()
        self.list.viewport().update()

    def _follow_shake(self) -> ShakenColumns | None:
        """Return the importances so far if the view is shaken, and say what they are."""
        self.shake_note.setVisible(self.list.is_shaken)
        if not self.list.is_shaken:
            if self.search.by is Cell.IMPORTANCE:
                self.search.sort(Cell.EXPLAINS)
            return None
        key = (Stage.COLUMNS, self.session.analysis.node_data)
        shaken = self.session.part(Shaker).latest(key, partial(shaken_columns, self.session.sandbox))
        notes = [importance_meaning()]
        if shaken:
            notes.append(sample_note(shaken.bootstrap))
        if shaken and shaken.trees and not shaken.is_complete:
            notes.append(_("The forest has only {n} trees so far.", n=shaken.trees))
        self.shake_note.setText(sentences(notes))
        return shaken

    def _follow_search(self) -> None:
        self.list.scrollToTop()
        self._list(self.list.lines)

    def _list(self, lines: ColumnLines) -> None:
        remarked = len(lines.remarked)
        if lines.has_facts and not remarked:
            self.search.only_remarked = False  # the last one has been mended
        self.list.show_lines(lines, self.search.order_of(lines))
        self._nothing_found.setVisible(bool(self.search.text) and not self.list.order)
        notes = ngettext("Notes on {n} column", "Notes on {n} columns", remarked)
        self.remarked.setText(_("Show all columns") if self.search.only_remarked else notes)
        self.remarked.setVisible(remarked > 0)
        self.headings.update()

    def step_upright(self, direction: int) -> None:
        """Move along the list, even while the keys are with another widget."""
        place = min(max(self.list.currentIndex().row() - direction, 0), len(self.list.order) - 1)
        self.list.setCurrentIndex(self.list.model().index(place, 0))
