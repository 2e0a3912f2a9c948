"""The best split of every node of a level, over all features."""

from collections.abc import Mapping

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, Values, take_sums, where_true
from entropy_gui._scoring.measures.criterion import add_up
from entropy_gui._scoring.measures.impurity import n_log_n
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.one_feature.groups import CategoryCounts, chosen_groups
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.progress import Progress, map_chunks, unwatched
from entropy_gui._scoring.search.best_cuts import best_cuts, coarse_ranks
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split


def _blanks_branch(scorer: Scorer, known: Sums, blank: Sums) -> Mask:
    """Whether the blanks get a branch. Too few for a leaf, they stay at the node."""
    smaller = np.minimum(scorer.criterion.weight(known), scorer.criterion.weight(blank))
    return (smaller > 0) & scorer.is_large_enough(smaller) & (scorer.blanks is Blanks.OWN)


class _CutSearch:
    """Some ordered features at the nodes of a level."""

    def __init__(self, level: Level, ranks: Values, columns: list[Floats], rows: Indices, to_beat: Floats) -> None:
        found = best_cuts(level, ranks.take(rows, axis=1), columns, rows, to_beat)
        self._below, self._above, self._cut = found.below, found.above, found.scores >= 0
        self.scores, self._blanks_branch = found.scores, _blanks_branch(level.scorer, found.known, found.blank)
        if len(uncut := where_true(self._blanks_branch & ~self._cut)):  # having a value or not is a split too
            self.scores[uncut] = level.scorer.dividing(found.known[uncut], found.blank[uncut]).scores(
                found.known[uncut]
            )

    def split(self, feature: int, segment: int) -> Split:
        cuts = (midpoint(self._below.item(segment), self._above.item(segment)),) if self._cut[segment] else ()
        return Cuts(feature, cuts, self._blanks_branch.item(segment))


class _GroupSearch:
    """Some categorical features at the nodes of a level, first with a branch for each value."""

    def __init__(self, level: Level, columns: list[Values], rows: Indices) -> None:
        self._scorer = scorer = level.scorer
        criterion, count = scorer.criterion, len(columns) * level.count
        codes = np.array([column.take(rows) for column in columns], dtype=np.intp) + 1  # blanks come first
        width = int(codes.max()) + 1
        codes += (level.nodes + np.arange(0, count, level.count)[:, None]) * width
        if count * width * criterion.width > 8 * codes.size + 10_000:  # most pairs of a node and a value do not occur
            pairs, groups = np.unique(codes, return_inverse=True)
        else:
            pairs, groups = np.arange(count * width), codes
        sums = criterion.sums(level.outcomes, level.weights, groups, len(pairs))
        segments, values = np.divmod(pairs, width)
        self._blank = np.zeros((count, criterion.width))
        self._blank[segments[values == 0]] = sums[values == 0]
        present = where_true((criterion.weight(sums) > 0) & (values > 0))
        segments, self._codes, self._sums = segments[present], values[present] - 1, take_sums(sums, present)
        self._starts = segments.searchsorted(np.arange(count + 1))

        known = np.array([add_up(segments, each, count) for each in self._sums.T]).T
        uncut, weights = scorer.dividing(known, self._blank), criterion.weight(self._sums)
        saved = uncut.budget - add_up(segments, criterion.cost(self._sums), count)
        self.scores = scorer.value(saved, uncut.total, uncut.other_sizes + add_up(segments, n_log_n(weights), count))
        self._blanks_branch = _blanks_branch(scorer, known, self._blank)
        self.scores[~(self._blanks_branch | ((np.diff(self._starts) > 1) & criterion.is_mixed(known)))] = -np.inf

        # Where values have to be grouped, the score so far is only a ceiling.
        too_small = add_up(segments[~scorer.is_large_enough(weights)], None, count) > 0
        self.provisional = (self.scores >= 0) & (too_small | (scorer.two_way & (np.diff(self._starts) > 2)))
        self.scores[self.provisional & scorer.ratio] = np.inf
        self._groups: dict[int, tuple[tuple[int, ...], ...] | None] = {}

    def regroup(self, segment: int) -> float:
        """The true score of a provisional segment."""
        part = slice(*self._starts[segment : segment + 2])
        counts = CategoryCounts(self._codes[part], self._sums[part], self._blank[segment])
        self._groups[segment] = chosen_groups(counts, self._scorer)
        blocks = counts.blocks(self._groups[segment])
        usable = len(blocks) + self._blanks_branch[segment] > 1
        return self._scorer.score(blocks, counts.blank).value if usable else -np.inf

    def split(self, feature: int, segment: int) -> Split:
        codes = self._codes[self._starts[segment] : self._starts[segment + 1]].tolist()
        return Groups(feature, self._groups.get(segment) or tuple(zip(codes)), self._blanks_branch.item(segment))


class Splitter:
    """Searches these columns, which are given by feature number. It can serve any number of trees."""

    def __init__(self, columns: Mapping[int, Values], progress: Progress = unwatched) -> None:
        self._columns = columns
        self._ordered = [feature for feature, column in columns.items() if column.dtype.kind == "f"]
        self._categorical = [feature for feature, column in columns.items() if column.dtype.kind != "f"]
        rows = max(map(len, columns.values()), default=0)
        self._ranks = np.empty((len(self._ordered), rows), dtype=np.uint16)

        def rank(chunk: slice) -> None:
            for ranks, feature in zip(self._ranks[chunk], self._ordered[chunk], strict=True):
                ranks[:] = coarse_ranks(columns[feature])

        map_chunks(rank, self._ordered, rows, progress)

    def best_splits(self, level: Level, rows: Indices, progress: Progress = unwatched) -> list[Split | None]:
        """Even at zero gain, which XOR needs; None where no feature can split. A tie goes to the leftmost column."""
        to_beat = np.zeros(level.count)

        def search_groups(chunk: slice) -> tuple[list[int], _CutSearch | _GroupSearch]:
            features = self._categorical[chunk]
            return features, _GroupSearch(level, [self._columns[feature] for feature in features], rows)

        def search_cuts(chunk: slice) -> tuple[list[int], _CutSearch | _GroupSearch]:
            columns = [self._columns[feature] for feature in self._ordered[chunk]]
            return self._ordered[chunk], _CutSearch(level, self._ranks[chunk], columns, rows, to_beat)

        searches = map_chunks(search_groups, self._categorical, len(rows), lambda _share: progress(0))
        searches += map_chunks(search_cuts, self._ordered, len(rows), progress)
        sources = sorted(
            ((feature, search, i * level.count) for features, search in searches for i, feature in enumerate(features)),
            key=lambda source: source[0],
        )
        if not sources:
            return [None] * level.count
        scores = np.array([search.scores[start : start + level.count] for _feature, search, start in sources])
        provisional = np.zeros(scores.shape, dtype=bool)
        for i, (_feature, search, start) in enumerate(sources):
            if isinstance(search, _GroupSearch):
                provisional[i] = search.provisional[start : start + level.count]
        while len(unsure := np.argwhere(provisional & (scores >= scores.max(axis=0) - level.ties))):
            progress(1)
            for i, node in unsure.tolist():
                _feature, search, start = sources[i]
                assert isinstance(search, _GroupSearch)
                scores[i, node], provisional[i, node] = search.regroup(start + node), False
        tops = scores.max(axis=0)
        winners = (sources[i] for i in (scores >= tops - level.ties).argmax(axis=0).tolist())
        return [
            search.split(feature, start + node) if top >= 0 else None
            for node, (top, (feature, search, start)) in enumerate(zip(tops.tolist(), winners, strict=True))
        ]
