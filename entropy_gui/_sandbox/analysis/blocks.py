"""Work out the current feature's blocks and their score, which the strip, the working and the reports all show."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.node_data import curve_of, node_data_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Indices, Sums, is_blank
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.cut_scorer import blanks_are_best_apart
from entropy_gui._scoring.measures.scorer import Blanks, Scored, Scorer
from entropy_gui._scoring.one_feature.curve import Best, Curve
from entropy_gui._scoring.one_feature.groups import CategoryCounts, Grouping, chosen_groups
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.trees.questions import STAYS
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split, blank_branch

_LETTERS = "ABCDEFGIJKLM"  # H is the entropy
_LETTERED_ROWS = 5_000


class Arrangement:
    """An arrangement puts a categorical feature's values in their order on the strip, and each in its block."""

    def __init__(self, counts: CategoryCounts, groups: Grouping, code_count: int, keys: Floats | None = None) -> None:
        """Arrange the groups first, and then a block for each other value.

        `keys` sort those, and each group's values.
        """
        place_of = np.full(code_count, -1)
        place_of[counts.codes] = np.arange(len(counts.codes))
        named = [places[places >= 0] for places in (place_of[list(group)] for group in groups)]
        named = [places for places in named if len(places)]
        rest = np.ones(len(counts.codes), dtype=bool)
        for places in named:
            rest[places] = False
        parts = [*named, np.flatnonzero(rest)]
        if keys is not None:
            parts = [places[keys[places].argsort(kind="stable")] for places in parts]
        order = np.concatenate(parts)
        sizes = np.append(np.array([len(places) for places in named], dtype=np.intp), np.ones(rest.sum(), np.intp))
        self.codes: Indices = counts.codes[order]
        self.sums: Sums = counts.sums[order]
        self.starts: Indices = np.append(0, sizes.cumsum())  # block b holds places starts[b] to starts[b + 1] − 1
        self.place_of: Indices = np.full(code_count + 1, STAYS)  # by code; the spare last one is for blanks
        self.place_of[self.codes] = np.arange(len(order))

    @property
    def blocks(self) -> Sums:
        return np.add.reduceat(self.sums, self.starts[:-1], axis=0) if len(self.codes) else self.sums

    def group(self, block: int) -> tuple[int, ...]:
        return tuple(self.codes[self.starts[block] : self.starts[block + 1]].tolist())

    def block_at(self, places: Indices) -> Indices:
        return self.starts.searchsorted(places, "right") - 1


def _scorer_on_strip(sandbox: Sandbox) -> Scorer:
    """Return the sandbox's scorer, except on a split whose blanks Right size has placed. There they join a block."""
    scorer, split = scorer_of(sandbox), sandbox.node.split
    if split and split.feature == sandbox.feature and blank_branch(split) is not None and not scorer.blanks.are_scored:
        return replace(scorer, blanks=Blanks.JOIN)
    return scorer


class Analysis:
    """An analysis holds the blocks of the current feature at the current node, and all that follows from them."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.score, self.scorer = SCORES[sandbox.score], _scorer_on_strip(sandbox)
        self.node_data = node_data_of(sandbox)
        self.data = self.node_data.data
        self.feature = sandbox.feature
        self.column = self.data.column(self.feature)
        self.profile = self.node_data.profile(self.feature)
        self.line = self.profile if isinstance(self.profile, SortedFeature) else None
        draft = sandbox.node.draft(self.feature)
        self.cuts: tuple[float, ...] = ()
        self.arrangement: Arrangement | None = None
        if isinstance(self.profile, CategoryCounts):
            groups = draft.groups if isinstance(draft, Groups) else self._first_groups(self.profile)
            self.arrangement = Arrangement(self.profile, groups, len(self.column.labels), self._keys(self.profile.sums))
        else:
            self.cuts = draft.cuts if isinstance(draft, Cuts) else self._first_cut(self.profile)
        self.selected = min(sandbox.selected, len(self.cuts) - 1) if self.cuts else None

    @cached_property
    def scored(self) -> Scored:
        """Score the blocks. Those of a split in the tree keep their blanks where the tree sends them."""
        if self.arrangement:
            blocks = self.arrangement.blocks
        else:
            assert self.line is not None
            blocks = self.line.blocks(self.cuts)
        made = self.sandbox.node.split
        is_made = made is not None and made is self.sandbox.node.draft(self.feature) and made.block_count == len(blocks)
        return self.scorer.score(blocks, self.profile.blank, made.blanks_join if made and is_made else None)

    def _first_groups(self, counts: CategoryCounts) -> Grouping:
        """Group the values as a search would, unless that would give a hidden answer away."""
        groups = () if self.sandbox.hidden else chosen_groups(counts, self.scorer) or ()
        blocks = Arrangement(counts, groups, len(self.column.labels)).blocks[: len(groups)] if groups else None
        keys = None if blocks is None else self._keys(blocks)
        return groups if keys is None else tuple(groups[i] for i in keys.argsort(kind="stable"))

    def _keys(self, sums: Sums) -> Floats | None:
        """Return keys that put the highest rate or mean first, or None if the categories keep their order."""
        if self.sandbox.hidden or not self.data.sorts_by_rate(self.feature):
            return None
        return -self.scorer.criterion.prediction(sums)[:, 0 if self.data.measure else self.data.event]

    def _first_cut(self, line: SortedFeature) -> tuple[float, ...]:
        """Start a feature at its best cut, or in the middle if the best would give a hidden answer away."""
        if self.sandbox.hidden:
            middle = line.gaps_above(line.distinct[:-1][(len(line.distinct) - 1) // 2 :][:1])
            return tuple(line.cuts_in(middle).tolist())
        best = curve_of(self.sandbox, self.scorer, line, ())[1]
        if best is None or blanks_are_best_apart(self.scorer, line.blocks([best.cut]), line.blank):
            return ()
        return (best.cut,)

    @property
    def block_count(self) -> int:
        return len(self.scored.blocks)

    @cached_property
    def split(self) -> Split:
        """Return the blocks as they stand as a split, with every value named."""
        blanks, joined = self.scored.blanks_are_a_part, self.scored.joined
        if self.arrangement:
            return Groups(self.feature, tuple(map(self.arrangement.group, range(self.block_count))), blanks, joined)
        return Cuts(self.feature, tuple(sorted(self.cuts)), blanks, joined)

    @property
    def is_branching(self) -> bool:
        """Tell whether these very blocks are the node's branches."""
        made = self.sandbox.node.split
        if made is None or made.feature != self.feature:
            return False
        if isinstance(made, Groups) and isinstance(self.split, Groups):  # The order within a group does not matter.
            return list(map(set, made.groups)) == list(map(set, self.split.groups))
        return made == replace(self.split, blanks=made.blanks, blanks_join=made.blanks_join)

    def block_text(self, block: int, named: bool = False) -> str:
        if block == self.block_count:
            return self.data.branch_text(Groups(self.feature), 0, named)
        if self.arrangement:
            alone = Groups(self.feature, (self.arrangement.group(block),))
            return self.data.branch_text(
                replace(alone, blanks_join=0) if block == self.scored.joined else alone, 0, named
            )
        return self.data.branch_text(self.split, block, named)

    def sums_of(self, block: int) -> Sums:
        """Return the sums of a block, with any blanks that join it. The number after the last block is the blanks'."""
        return self.scored.parts[block] if block < self.block_count else self.scored.blank

    def rows_in(self, block: int) -> Indices:
        rows = self.node_data.rows
        if block == self.block_count:
            return rows.compress(is_blank(self.column.values[rows]))
        return rows.compress(self.blocks_of(rows) == block)

    def blocks_of(self, rows: Indices) -> Indices:
        """Return the block of each row. Blanks that join no block come after the last."""
        values = self.column.values[rows]
        of_blanks = self.block_count if self.scored.joined is None else self.scored.joined
        if self.arrangement:
            places = self.arrangement.place_of[values]
            return np.where(places == STAYS, of_blanks, self.arrangement.block_at(places))
        return np.where(np.isnan(values), of_blanks, np.sort(self.cuts).searchsorted(values))

    @cached_property
    def _search(self) -> tuple[Curve | None, Best | None]:
        if self.line is None:
            return None, None
        others = tuple(sorted(cut for i, cut in enumerate(self.cuts) if i != self.selected))
        return curve_of(self.sandbox, self.scorer, self.line, others)

    @property
    def curve(self) -> Curve | None:
        """Return the score of the selected cut at every place where it could stand, while the others stay put."""
        return self._search[0]

    @property
    def best(self) -> Best | None:
        return self._search[1]

    @cached_property
    def lettered(self) -> Floats:
        """Return the boundaries, if they are few enough to be named by letters."""
        if self.line is None or self.line.size > _LETTERED_ROWS or self.data.measure:
            return np.empty(0)
        boundaries = self.line.gaps(boundaries_only=True)
        return self.line.cuts_in(boundaries) if len(boundaries) <= len(_LETTERS) else np.empty(0)

    def letter(self, cut: float) -> str:
        return next((letter for letter, at in zip(_LETTERS, self.lettered, strict=False) if at == cut), "")

    def cut_text(self, cut: float) -> str:
        return self.data.cut_text(self.feature, cut)

    @property
    def at_best(self) -> bool:
        return self.best is not None and bool(self.cuts) and self.scored.value >= self.best.value - self.scored.tie

    def standing(self) -> str:
        """Say how the blocks compare with the best ones, or why there is nothing to compare."""
        if not self.node_data.size:
            return _("No marks yet. Add some to the strip.")
        if not self.node_data.is_mixed and self.data.measure:
            return _("All rows have the same target: there is nothing left to explain.")
        if not self.node_data.is_mixed:
            return _("All rows have one class: there is nothing left to gain.")
        if self.profile.blank_rows == self.node_data.size:
            return _("Every value is blank, so this feature scores 0.")
        if not self.profile.separates and not self.scored.blanks_are_a_part:
            return _("Every row has the same value, so nothing can be separated.")
        if self.data.is_identifier(self.feature):
            return _("An identifier: it names rows, so its score says nothing about new ones.")
        if self.cuts and not self.scorer.is_large_enough(self.scorer.criterion.weight(self.scored.blocks)).all():
            return _("A block is below the minimum leaf size of {least}.", least=weight_text(self.scorer.minimum_size))
        if self.best is None:
            return ""
        if self.at_best:
            if len(self.cuts) > 1:
                return _("The selected cut is at its best place.")
            ties = self.best.tie_count
            return _("This is the best cut.") if ties == 1 else _("One of {n} equally good best cuts.", n=ties)
        distance = self.best.value - self.scored.value
        short = self.data.figure(distance) if distance >= 0.00005 or self.data.measure else "< 0.0001"
        where = self.letter(self.best.cut) or self.cut_text(self.best.cut)
        return _("{distance} short of the best cut, {where}", distance=short, where=where)
