"""Show the Rates tab: what the rate is of, the table of blocks, and the ways into a spreadsheet."""

from functools import partial

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from entropy_gui._files.export.rates_csv import rates_to_paste
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.rates import Rates, has_trend, rates_of
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.text.chance import rates_warning
from entropy_gui._sandbox.text.rates import evidence_notes, interval_notes, subject_text, value_text
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._ui.parts.tints import is_rough
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look, metrics
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.views.strip.side.rates_table import LINE_HEIGHT, MAX_LINES, RatesHeading, RatesTable
from entropy_gui._ui.views.strip.side.working import headline
from entropy_gui._ui.widgets.controls import STRETCH, button, column, label, row, tooltip
from entropy_gui._ui.widgets.side_panel import PAD, Painted, scrolling


class RatesSummary(Painted):
    """The summary shows the rate of all rows, with which each block's is compared, and the score in small type."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self.setFixedHeight(64)
        session.derived.connect(self.update)

    @property
    def number(self) -> str:
        """Return the score, as a Headline has it."""
        return "?" if self._session.sandbox.hidden else headline(self._session)[1]

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        session, right = self._session, self.width() - PAD
        data, total, hidden = session.analysis.data, rates_of(session.analysis).total, session.sandbox.hidden
        subject, (title, number, unit, standing, colour) = subject_text(data), headline(session)
        self.setToolTip(tooltip("" if hidden else f"{subject}\n{standing}"))  # either may be elided
        end: float = right
        if has_trend(session.analysis):
            overall = "?" if hidden else value_text(data, total.mean if data.measure else total.rate)
            end -= painter.text(end, 14, overall, 20, "accent", bold=True, align=RIGHT, most=130) + 5
            if text_width(subject, 14, True) + text_width(_("overall"), 12) + 8 <= end - PAD:
                painter.text(end, 16, _("overall"), 12, "soft", align=RIGHT)
        size = 14 if text_width(subject, 14, True) <= end - PAD else 12
        subject = metrics(size, True).elidedText(subject, Qt.TextElideMode.ElideMiddle, end - PAD)  # the class is last
        painter.text(PAD, 15, subject, size, bold=True)
        if hidden:
            painter.text(PAD, 35, _("Answers are hidden. Press H to reveal them."), 12, "soft", most=right - PAD)
            return
        x = PAD + painter.text(PAD, 35, title, 12, "soft") + 4
        x += painter.text(x, 35, brief_figure(session.analysis.scored.value, number), 12, bold=True) + 4
        painter.text(x, 35, f"· {unit}" if unit and data.measure else unit, 12, "soft", most=right - x)
        warning = self._warning()
        painter.text(PAD, 51, warning or standing, 12, "best" if warning else colour, most=right - PAD)

    def _warning(self) -> str:
        """Warn if the differences could be chance. The test is of one cut, so several cuts get no warning."""
        session, analysis = self._session, self._session.analysis
        if not shows_chance(session.sandbox, session.view) or len(analysis.cuts) > 1:
            return ""
        chance = (session.result(chance_of) or {}).get(analysis.feature)
        differs = analysis.block_count > 1 and analysis.node_data.is_mixed
        return rates_warning(chance) if chance and chance.tested and differs and chance.p_value > chance.needed else ""


def copy_rates(session: Session) -> None:
    QGuiApplication.clipboard().setText(rates_to_paste(session.sandbox, session.view, QLocale.system().decimalPoint()))
    session.publish(_("Copied. Paste it into a spreadsheet."))


class RatesPanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.summary, self.table = RatesSummary(session, look), RatesTable(look)
        self._heading = RatesHeading(self.table)
        self._information, self._notes = label(style="key"), label(style="soft", wrap=True)
        self._evidence = QCheckBox(_("Weight of evidence"))
        self._evidence.setToolTip(tooltip(_("Show each block's weight of evidence (WoE) and the information value")))
        self._evidence.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._evidence.clicked.connect(lambda checked: session.set_view(evidence=checked))
        self._ways_out = [
            button(_("Copy"), partial(copy_rates, session), "quiet"),
            button(_("Save CSV…"), partial(session.export_asked.emit, "blocks_csv"), "quiet"),
        ]
        self._ways_out[0].setToolTip(tooltip(_("Copy this table, to paste into a spreadsheet")))
        notes = column(self._notes, margins=(PAD, 4, PAD, 4))
        self._scroll = scrolling(column(self.table, notes, STRETCH, spacing=0))
        choices = row(self._evidence, STRETCH, *self._ways_out, spacing=0)
        footer = column(self._information, choices, spacing=0, margins=(PAD, 3, 8, 0))
        self.setLayout(column(self.summary, self._heading, self._scroll, footer, spacing=0))
        self.table.pointed_at.connect(session.highlighted_block.set)
        session.highlighted_block.changed.connect(self._follow_highlight)

    def follow(self) -> None:
        session = self._session
        rates, hidden = rates_of(session.analysis), session.sandbox.hidden
        evidence = session.view.evidence and rates.event is not None
        self.table.show_rates(rates, evidence)
        self.table.highlight(session.highlighted_block.value)
        self._evidence.setVisible(rates.event is not None)
        self._evidence.setChecked(evidence)
        value = None if hidden or not evidence else rates.information_value
        self._information.setVisible(value is not None)
        self._information.setText(_("Information value {value}", value=figure(value or 0)))
        self._notes.setText("" if hidden else "\n".join(_notes(rates, evidence)))
        for each in self._ways_out:
            each.setEnabled(not hidden)
        self.summary.update()

    def _follow_highlight(self) -> None:
        block = self._session.highlighted_block.value
        self.table.highlight(block)
        if block is not None and block in self.table.blocks and not self.table.underMouse():
            self._scroll.ensureVisible(0, int(self.table.rect_of(block).center().y()), 0, LINE_HEIGHT // 2)


def _notes(rates: Rates, evidence: bool) -> list[str]:
    notes, more = [], rates.analysis.block_count - MAX_LINES
    if more > 0:
        notes.append(_("The CSV file also has the other {n} blocks.", n=more))
    if not has_trend(rates.analysis):
        notes.append(_("For one class's rate, lift and WoE, choose it under Target → Show the rate of."))
    if has_trend(rates.analysis) and is_rough(rates.data, rates.weights[rates.weights > 0]).any():
        notes.append(_("A grey block has too few rows to say much."))
    if evidence:
        notes += evidence_notes(rates)
    return notes + interval_notes(rates)
