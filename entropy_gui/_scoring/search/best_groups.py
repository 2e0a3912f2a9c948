"""Find the best split of categorical features, at many nodes at once.

The rows of each value are counted once. A branch for each value is then scored at once. Where values must be grouped,
that score is still useful: joining blocks never gains, so it is a ceiling, and a feature whose ceiling cannot win is
never grouped at all.

A *segment* is one feature at one node. Segments are numbered feature by feature.
"""

from collections.abc import Sequence

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values, add_up, ranges, run_starts, take_sums
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.measures.impurity import n_log_n
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.one_feature.groups import CategoryCounts, Grouping, best_divisions, chosen_groups
from entropy_gui._scoring.search.choice import Contest
from entropy_gui._scoring.search.level import Level


class ValueCounts:
    """Hold the sums of each value that occurs in each segment, in one line."""

    def __init__(self, level: Level, columns: Sequence[Values]) -> None:
        criterion, count = level.scorer.criterion, len(columns) * level.count
        cells = np.array([column.take(level.sample.rows) for column in columns], dtype=np.intp) + 1  # blanks are 0
        widths = (cells.max(axis=1) + 1).repeat(level.count)
        firsts = widths.cumsum() - widths
        cells += firsts.reshape(len(columns), -1).take(level.nodes, axis=1)
        if widths.sum() * criterion.width > 8 * cells.size + 10_000:  # most pairs of a segment and a value do not occur
            pairs, cells = np.unique(cells, return_inverse=True)
            segments = firsts.searchsorted(pairs, "right") - 1
        else:
            pairs, segments = np.arange(widths.sum()), np.arange(count).repeat(widths)
        sums = criterion.sums(level.outcomes, level.sample.weights, cells, len(pairs))
        codes = pairs - firsts.take(segments) - 1
        self.blank = np.zeros((count, criterion.width))
        self.blank[segments[codes < 0]] = sums[codes < 0]
        present = np.flatnonzero((criterion.weight(sums) > 0) & (codes >= 0))
        self.segments, self.codes, self.sums = segments[present], codes[present], take_sums(sums, present)
        self.starts = self.segments.searchsorted(np.arange(count + 1))
        self.values = np.diff(self.starts)  # how many each segment has
        self.known: Sums = np.array([self.per_segment(each) for each in self.sums.T]).T

    def per_segment(self, amounts: Floats) -> Floats:
        return add_up(self.segments, amounts, len(self.blank))

    def of_segment(self, segment: int) -> CategoryCounts:
        part = slice(self.starts[segment], self.starts[segment + 1])
        return CategoryCounts(self.codes[part], self.sums[part], self.blank[segment])


class BestGroups:
    """Search the segments. `scores` has each one's best score, or −∞ if it has no split that could win."""

    def __init__(self, level: Level, counts: ValueCounts, contest: Contest | None) -> None:
        self._scorer, self._counts = level.scorer, counts
        self._ties = np.tile(level.ties, len(counts.values) // level.count)
        self._in_first_group = run_starts(counts.segments)  # which is right for two values, and is set for more
        self._is_halved = np.zeros(len(counts.values), dtype=bool)
        self._groups: dict[int, Grouping | None] = {}

        self.scores, is_ceiling = self._score_a_branch_for_each_value()
        ceilings = np.where(is_ceiling, np.inf if level.scorer.ratio else self.scores, -np.inf)
        self.scores[is_ceiling] = -np.inf
        if contest is None:
            self._group_values(np.flatnonzero(is_ceiling))
            return
        # Each node's most promising feature goes first, since its score may rule out the others.
        favourites = (ceilings.reshape(contest.prices.shape) - contest.prices).argmax(axis=0)
        for segments in (favourites * level.count + np.arange(level.count), np.arange(len(ceilings))):
            could_win = is_ceiling & (ceilings >= contest.enter(self.scores) - 4 * self._ties)
            self._group_values(segments[could_win[segments]])
            is_ceiling[segments] = False

    def _score_a_branch_for_each_value(self) -> tuple[Floats, Values]:
        """Return those scores, and which of them are only ceilings because values or blanks have yet to be grouped."""
        scorer, counts, criterion = self._scorer, self._counts, self._scorer.criterion
        blanks_apart = replace(scorer, blanks=Blanks.OWN) if scorer.blanks is Blanks.JOIN else scorer
        uncut, weights = CutScorer.of(blanks_apart, counts.known, counts.blank), criterion.weight(counts.sums)
        saved = uncut.budget - counts.per_segment(criterion.cost(counts.sums))
        scores = scorer.value(saved, uncut.total, uncut.other_sizes + counts.per_segment(n_log_n(weights)))
        can_split = (counts.values > 1) & criterion.is_mixed(counts.known)
        needs_grouping = counts.per_segment(np.where(scorer.is_large_enough(weights), 0.0, 1.0)) > 0
        if scorer.two_way:
            needs_grouping |= counts.values > 2
        if scorer.blanks is Blanks.JOIN:
            needs_grouping |= criterion.weight(counts.blank) > 0
        elif scorer.blanks is Blanks.OWN and not scorer.two_way:
            can_split |= (counts.values > 1) & scorer.can_set_blanks_apart(counts.known, counts.blank)
        return np.where(can_split, scores, -np.inf), can_split & needs_grouping

    def _group_values(self, segments: Indices) -> None:
        """Work out the true scores of these segments."""
        counts = self._counts
        if self._scorer.two_way:
            for values in np.unique(counts.values[segments]).tolist():
                alike = segments[counts.values[segments] == values]
                places = counts.starts[alike, None] + np.arange(values)
                found = best_divisions(counts.sums[places], counts.blank[alike], self._scorer)
                self.scores[alike], self._in_first_group[places] = found
                self._is_halved[alike] = True
            return
        for segment in segments.tolist():
            own = counts.of_segment(segment)
            self._groups[segment] = chosen_groups(own, self._scorer)
            blocks = own.blocks(self._groups[segment])
            if len(blocks) > 1:
                self.scores[segment] = self._scorer.score(blocks, own.blank).value

    def halves(self, segments: Indices) -> Sums:
        """Return the sums of the two blocks of these segments' best splits, where all splits are two-way."""
        counts = self._counts
        places = ranges(counts.starts[segments], counts.values[segments])
        blocks = 2 * np.arange(len(segments)).repeat(counts.values[segments]) + ~self._in_first_group[places]
        sums = [add_up(blocks, each, 2 * len(segments)) for each in counts.sums[places].T]
        return np.array(sums).T.reshape(len(segments), 2, -1)

    def groups(self, segment: int) -> Grouping:
        """Return the codes in each block of a segment's best split."""
        part = slice(self._counts.starts[segment], self._counts.starts[segment + 1])
        codes = self._counts.codes[part]
        if self._is_halved[segment]:
            first = self._in_first_group[part]
            return tuple(codes[first].tolist()), tuple(codes[~first].tolist())
        return self._groups.get(segment) or tuple((code,) for code in codes.tolist())
