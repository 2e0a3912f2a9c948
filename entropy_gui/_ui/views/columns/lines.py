"""Decide what the Columns view says of each column, and in which order, for the window and the picture alike."""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import Chance
from entropy_gui._sandbox.analysis.offers import ColumnOffer
from entropy_gui._sandbox.analysis.skyline import Skyline, peak_of, skyline_of
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.data.formula import NewColumn
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits.added_column_edits import name_for
from entropy_gui._sandbox.text.column_facts import ColumnFacts, reading_text, role_text
from entropy_gui._sandbox.text.column_remarks import ColumnRemark, Remedy
from entropy_gui._sandbox.text.forest import importance_text
from entropy_gui._sandbox.text.skyline import bar_figure, bar_label
from entropy_gui._scoring.chance.explained import BinnedFeature
from entropy_gui._scoring.forest.importance import Importance

# These two remedies change a column's role, and not how it is read.
IGNORE, WEIGH = Remedy(later("Ignore it")), Remedy(later("Use as the weight"))
_WEIGHT = ColumnRemark(
    later("This may be a survey's weight, which says how many people a row stands for."), True, WEIGH
)
_LEAK = ColumnRemark(
    later("Possible leak: by itself it predicts the target almost perfectly. Is it known before the outcome?"),
    True,
    IGNORE,
)


class Addition(Remedy, kw_only=True):
    """This remedy adds a column that is on offer."""

    new_column: NewColumn


class Cell(Enum):
    """Name the cells of a line, from left to right. The lines can be sorted by each."""

    NAME = auto()
    READING = auto()
    BLANK = auto()
    SKYLINE = auto()
    HIGHEST = auto()
    EXPLAINS = auto()
    IMPORTANCE = auto()  # only while the view is shaken


class ColumnLine(Frozen):
    """A line holds the texts and the picture of one column. What is not known yet, or does not apply, is empty."""

    index: int
    name: str
    role: str
    reading: str
    blank: str
    remarks: tuple[ColumnRemark, ...]
    is_feature: bool
    skyline: Skyline | None = None
    highest_label: str = ""
    highest_figure: str = ""
    explains: str = ""
    length: float | None = None  # of its bar, as a share of the longest
    could_be_chance: bool = False
    is_dull: bool = False  # it could be chance, or explains nothing
    importance: str = ""
    importance_length: float | None = None


class ColumnLines:
    """Make the lines of one state. Each is made when it is first shown, since there may be thousands."""

    def __init__(
        self,
        analysis: Analysis,
        binned: Mapping[int, BinnedFeature] | None,
        facts: Mapping[int, ColumnFacts] | None,
        chances: Mapping[int, Chance] | None,
        offers: Sequence[ColumnOffer] | None = None,
        importances: Mapping[int, Importance] | None = None,
    ) -> None:
        """Collect the results. Any of them may still be missing. Hidden answers stay out of the lines."""
        self.sandbox, self.node, self.data = analysis.sandbox, analysis.node_data, analysis.data
        self._binned = {} if self.sandbox.hidden else binned or {}
        self._facts, self._chances = facts or {}, chances or {}
        self._offers = () if self.sandbox.hidden else offers or ()
        self.has_facts = facts is not None
        self._features = set(self.data.features)
        # Identifiers come last, so the first feature has the longest bar.
        self._longest = next((each.explains for each in self._binned.values()), 0) or 1.0
        self._importances = importances
        self._clear_shares = {index: each.share for index, each in (importances or {}).items() if each.is_clear}
        self._largest_share = max(self._clear_shares.values(), default=1.0)
        self._made: dict[int, ColumnLine] = {}
        self._peaks: dict[int, float] = {}
        self.remarked = {index: remarks for index in self._facts if (remarks := self._remarks(index))}

    def remarks(self, index: int) -> tuple[ColumnRemark, ...]:
        return self.remarked.get(index, ())

    def _remarks(self, index: int) -> tuple[ColumnRemark, ...]:
        """Return what is to be said about a column. Nothing is doubtful about one that is ignored."""
        if self.sandbox.table.columns[index].ignored:
            return ()
        is_leak = index in self._chances and self._chances[index].leak
        remarks = (
            *self._facts[index].remarks,
            *(self._offered(each) for each in self._offers if each.new_column.inputs[0] == index),
        )
        if index in self._features and self._facts[index].may_be_weight and self.sandbox.weight is None:
            remarks = (_WEIGHT, *remarks)
        return (_LEAK, *remarks) if is_leak else remarks

    def _offered(self, offer: ColumnOffer) -> ColumnRemark:
        name, share = name_for(self.sandbox, offer.new_column), percent(offer.explains)
        text = later("As “{name}” it would explain {share}.", name=name, share=share)
        return ColumnRemark(text, False, Addition(later("Add that column"), new_column=offer.new_column))

    def is_doubtful(self, index: int) -> bool:
        return any(remark.doubtful for remark in self.remarks(index))

    def __getitem__(self, index: int) -> ColumnLine:
        if index not in self._made:
            self._made[index] = self._line(index)
        return self._made[index]

    def _line(self, index: int) -> ColumnLine:
        data, binned, blank = self.data, self._binned.get(index), self._blank_share(index)
        line = ColumnLine(
            index,
            data.name_of(index),
            role_text(self.sandbox, data, index),
            reading_text(self.sandbox.table.columns[index], self._facts.get(index)),
            percent(blank, 0) if blank else "",
            self.remarks(index),
            is_feature=index in self._features,
        )
        if not line.is_feature:
            return line
        if binned is None:
            return replace(line, explains="?" if self.sandbox.hidden else "…")
        if data.is_identifier(index):
            return replace(line, role=line.role or _("identifier"))
        skyline = skyline_of(self.node, index, binned)
        is_tested = index in self._chances and len(skyline.bars) > 1  # a constant shows nothing, by chance or not
        could_be_chance = is_tested and self._could_be_chance(self._chances[index])
        return replace(
            line,
            skyline=skyline,
            highest_label=bar_label(data, skyline, skyline.highest) if skyline.highest else "",
            highest_figure=bar_figure(data, skyline, skyline.highest) if skyline.highest else "",
            explains=percent(binned.explains),
            length=binned.explains / self._longest,
            could_be_chance=could_be_chance,
            is_dull=could_be_chance or not binned.explains,
            importance="…" if self._importances is None else importance_text(self._importances[index]),
            importance_length=self._clear_shares.get(index, 0.0) / self._largest_share,
        )

    def _could_be_chance(self, chance: Chance) -> bool:
        return self.node.is_mixed and not (chance.beats_chance or chance.telling_blanks)

    def _blank_share(self, index: int) -> float:
        """Return the share of blanks among the node's rows, or among all rows for a column that is not a feature."""
        if index in self._binned:
            return self._binned[index].blank_rows / max(self.node.size, 1)
        return self._facts[index].blank_share if index in self._facts else 0.0

    def _highest(self, index: int) -> float:
        if index not in self._peaks:
            is_compared = index in self._binned and not self.data.is_identifier(index)
            peak = peak_of(self.node, self._binned[index]) if is_compared else None
            self._peaks[index] = peak.value if peak else -math.inf
        return self._peaks[index]

    def order(self, by: Cell = Cell.EXPLAINS, reverse: bool = False) -> list[int]:
        """List the columns. Figures come largest first, and the picture's heading gives the order of the file."""
        columns, target = self.sandbox.table.columns, self.sandbox.target.column
        others = [index for index in range(len(columns)) if index not in self._features and index != target]
        usual = [target, *(self._binned or self.data.features), *sorted(others, key=lambda i: columns[i].ignored)]
        keys: dict[Cell, Callable[[int], Any]] = {
            Cell.NAME: lambda index: self.data.name_of(index).casefold(),
            Cell.READING: lambda index: list(Kind).index(columns[index].kind),
            Cell.BLANK: lambda index: -self._blank_share(index),
            Cell.SKYLINE: lambda index: index,
            Cell.HIGHEST: lambda index: -self._highest(index),
            Cell.IMPORTANCE: lambda index: -self._clear_shares.get(index, 0.0),
        }
        listed = sorted(usual, key=keys[by]) if by in keys else usual
        return listed[::-1] if reverse else listed
