"""Define what the tree's layouts have in common: entries with a place each, to paint and to point at."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSizeF

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import ngettext
from entropy_gui._scoring.arrays import Indices, Mask
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.tree.drawing.rates import NodeRates


class TracedRow(Frozen):
    """Follow one row on its way down the tree."""

    mark: int | None  # None for a typed row, whose class is unknown
    ends: Mapping[int, str]  # each entry that it ends in, with its part as text if it is shared
    way: frozenset[int]  # all the entries that it passes


class Highlights(Frozen):
    current: int | None = None
    hovered: int | None = None
    row: TracedRow | None = None
    fallen: float = 1.0  # how much of its way the row has gone
    poured: float = 1.0  # how far the pouring of the table has got
    handles: bool = False  # those that fold a branch, which a picture has no use for

    @property
    def way(self) -> frozenset[int]:
        return self.row.way if self.row else frozenset()


class Figure(ABC):
    layout = ""  # the name of the command that shows it, if there is one
    titles_height = 0.0  # of a row of column titles, which stays in place above the rest
    scale = 1.0  # at which it suits the room that it was laid out for

    def __init__(self, rates: NodeRates, unfolded: Mask, shown: Indices) -> None:
        self.rates, self.entries, self.unfolded, self.shown = rates, rates.entries, unfolded, shown
        self.size = QSizeF()

    def is_folded(self, entry: int) -> bool:
        return bool(self.entries.branches[entry]) and not self.unfolded[entry]

    def folded_text(self, entry: int) -> str:
        return ngettext("{n} leaf", "{n} leaves", int(self.entries.leaves_below[entry]))

    @abstractmethod
    def rect(self, entry: int) -> QRectF | None:
        """Return an entry's rectangle, or None if it is not shown."""

    @abstractmethod
    def entry_at(self, point: QPointF) -> int | None: ...

    @abstractmethod
    def handle_at(self, point: QPointF) -> int | None:
        """Return the entry that a click here folds or unfolds."""

    @abstractmethod
    def paint(self, painter: Painter, area: QRectF, highlights: Highlights) -> None:
        """Paint what lies in `area`."""


def paint_handle(painter: Painter, x: float, y: float, folded: bool) -> None:
    colour = "accent" if folded else "soft"
    painter.box(QRectF(x - 5.5, y - 5.5, 11, 11), "card", 2.5, "accent" if folded else "faint")
    painter.line(x - 3, y, x + 3, y, colour, 1.3)
    if folded:
        painter.line(x, y - 3, x, y + 3, colour, 1.3)


def row_width(part: str) -> float:
    return 20 + (text_width(part, 12, True) + 4 if part else 0)


def paint_row(painter: Painter, x: float, y: float, row: TracedRow, part: str) -> None:
    """Paint the traced row's mark at x, followed by the part of it that arrives there."""
    painter.box(QRectF(x - 10, y - 10, row_width(part), 20), "card", 10, "accent", 1.5)
    if row.mark is None:
        painter.text(x, y, "?", 14, "accent", bold=True, align=CENTRE)
    else:
        painter.mark(row.mark, x, y, 11)
    painter.text(x + 8, y, part, 12, "accent", bold=True)
