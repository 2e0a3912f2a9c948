"""Choose how a tree is laid out in the room that there is, without making any text smaller than reading size."""

from collections.abc import Callable
from functools import cache

import numpy as np
from PySide6.QtCore import QSizeF

from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._scoring.arrays import Mask
from entropy_gui._ui.views.tree.drawing.cards import NARROWEST, Detail, NodeCard
from entropy_gui._ui.views.tree.drawing.entries import Entries
from entropy_gui._ui.views.tree.drawing.lines import TITLES_HEIGHT, TreeOutline
from entropy_gui._ui.views.tree.drawing.rates import NodeRates
from entropy_gui._ui.views.tree.drawing.sieve import Sieve
from entropy_gui._ui.views.tree.drawing.top_down import TopDown

SIEVE_ROOM = QSizeF(900, 520)  # enough for a sieve at its natural size
_LARGEST_SCALE = 1.35
_LINE_HEIGHTS = (20, 28)
_FITTING_CARDS = (64, 32, 20, 14, 9, 0)  # tried in turn; no screen holds more than the first
_MAX_CARDS = 400
_LOW_ROOM = 260  # only a lower view has cards of one line

Refold = Callable[[Mask], Mask]  # from what is unfolded by default to what the user wants


class Layouts:
    def __init__(self, tree: TreeStats, score: str, hidden: bool, by_rate: bool) -> None:
        self.entries = Entries(tree, by_rate)
        self.rates = rates = NodeRates(self.entries, by_rate, hidden)
        self._symbol, self._hidden = SCORES[score].symbol, hidden
        self._card = cache(lambda entry, detail: NodeCard(rates, entry, detail, self._symbol, hidden))

    def _fitted(self, most: int, room: QSizeF, least_scale: float) -> TopDown | None:
        """Return a figure of at most `most` entries in the greatest detail that fits, or None if none fits."""
        unfolded = self.entries.unfolded_within(most)
        levels = np.bincount(self.entries.depths[self.entries.shown(unfolded)])
        for detail in Detail if room.height() < _LOW_ROOM else (Detail.FULL, Detail.BRIEF, Detail.NARROW):
            least = QSizeF(levels.max() * NARROWEST, len(levels) * (detail.height + detail.gap) - detail.gap)
            if least.width() * least_scale > room.width() or least.height() * least_scale > room.height():
                continue  # without the cost of measuring any text
            figure = TopDown(self.rates, unfolded, detail, self._card)
            scale = min(room.width() / figure.size.width(), room.height() / figure.size.height())
            if scale >= least_scale:
                figure.scale = min(scale, _LARGEST_SCALE if detail is Detail.FULL else 1.1)
                return figure
        return None

    def legible_top_down(self, room: QSizeF, least_scale: float = 1) -> TopDown | None:
        """Return the whole tree, if it fits with no word cut short."""
        if len(self.entries) > _FITTING_CARDS[0]:
            return None
        figure = self._fitted(len(self.entries), room, least_scale)
        return figure if figure and not any(card.is_cut_short for card in figure.cards.values()) else None

    def top_down(self, room: QSizeF, least_scale: float, to_fit: bool, refold: Refold) -> TopDown:
        tries = _FITTING_CARDS if to_fit else [len(self.entries)] if len(self.entries) <= _FITTING_CARDS[0] else []
        fitted = None
        if self.entries.branches[0] < _FITTING_CARDS[0]:
            fitted = next(filter(None, (self._fitted(most, room, least_scale) for most in tries)), None)
        unfolded = fitted.unfolded if fitted else self.entries.unfolded_within(0 if to_fit else _MAX_CARDS)
        figure = TopDown(self.rates, refold(unfolded), fitted.detail if fitted else Detail.BRIEF, self._card)
        if fitted:
            scale = min(room.width() / figure.size.width(), room.height() / figure.size.height(), fitted.scale)
            figure.scale = max(scale, min(fitted.scale, 1))
        return figure

    def sieve(self, room: QSizeF) -> Sieve:
        """Lay the tree out for pouring, and enlarge it on a large screen."""
        scale = min(max(min(room.width() / SIEVE_ROOM.width(), room.height() / SIEVE_ROOM.height()), 1), 2)
        figure = Sieve(self.rates, room / scale, self._symbol, self._hidden)
        figure.scale = scale
        return figure

    def outline(self, room: QSizeF, to_fit: bool, refold: Refold) -> TreeOutline:
        height, (lowest, highest) = room.height() - TITLES_HEIGHT, _LINE_HEIGHTS
        unfolded = self.entries.unfolded_within(int(height // lowest) if to_fit else len(self.entries))
        line_height = min(max(height // len(self.entries), lowest), highest)
        return TreeOutline(self.rates, refold(unfolded), room.width(), line_height)
