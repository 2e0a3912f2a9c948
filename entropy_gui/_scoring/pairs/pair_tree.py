"""Make the two-level tree of a pair of features, with its splits chosen together.

Growing takes the split that is best by itself, which for XOR is no better than any other. Here a few first splits are
each tried with the best second ones. Then the first is moved to suit the second, and the second to suit the first.
"""

from collections.abc import Iterator, Mapping
from operator import itemgetter

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Sums, Values, add_up, is_blank, run_starts
from entropy_gui._scoring.measures.impurity import entropy
from entropy_gui._scoring.measures.scorer import Blanks, Scorer, ratio
from entropy_gui._scoring.one_feature.groups import CategoryCounts, chosen_groups
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.trees.blank_branches import with_blanks_treated
from entropy_gui._scoring.trees.growing import Grower
from entropy_gui._scoring.trees.routing import Visits, branches, descend
from entropy_gui._scoring.trees.tree import Cuts, Groups, Node, Split, branch_count

_STARTS = 3
_ROUNDS = 4
_MAX_BRANCHES = 30  # categories with more values are split in two


class PairTrees:
    def __init__(
        self, columns: Mapping[int, Values], outcomes: Values, sample: Sample, searched: Sample, scorer: Scorer
    ) -> None:
        """Prepare to choose splits on the `searched` part of the sample, and to score them on all of it."""
        self._whole = _Rows(columns, outcomes, sample, scorer)
        self._searched = searched
        self._scorer = replace(scorer, ratio=False, minimum_size=scorer.minimum_size * searched.weight / sample.weight)

    def scores(self, tree: Node) -> tuple[float, float]:
        """Return the tree's decrease in impurity, and its value under the chosen score."""
        decrease, leaves = self._whole.decrease(tree)
        return decrease, float(ratio(decrease, entropy(leaves))) if self._whole.scorer.ratio else decrease

    def best(self, first: int, second: int) -> Node | None:
        whole, part = self._whole, self._searched
        columns = {feature: whole.columns[feature].take(part.rows) for feature in (first, second)}
        rows = _Rows(columns, whole.outcomes.take(part.rows), Sample(np.arange(len(part)), part.weights), self._scorer)
        trees = [*rows.trees(first, second), *rows.trees(second, first)]
        return max(trees, key=itemgetter(0))[1] if trees else None


class _Rows:
    def __init__(self, columns: Mapping[int, Values], outcomes: Values, sample: Sample, scorer: Scorer) -> None:
        self.columns, self.outcomes, self.sample, self.scorer = columns, outcomes, sample, scorer

    def trees(self, first: int, second: int) -> Iterator[tuple[float, Node]]:
        """Yield ever better trees that split by the first feature and then by the second, each with its decrease."""
        grower = Grower(Splitter({second: self.columns[second]}), self.columns.__getitem__, self.outcomes, self.scorer)

        def grown(split: Split) -> tuple[float, Node]:
            stump = Node().with_split(split)
            if self.scorer.blanks is Blanks.JOIN:
                stump = with_blanks_treated(stump, self.columns.__getitem__, self.outcomes, self.sample, self.scorer)
            tree = grower.grow(stump, self.sample, 2).root
            return self.decrease(tree)[0], tree

        starts = [grown(split) for split in self._first_splits(first) if self._is_allowed(split)]
        if not starts:
            return
        yield (last := max(starts, key=itemgetter(0)))
        for _round in range(_ROUNDS):
            split = self._moved(last[1])
            if split is None or split == last[1].split or not self._is_allowed(split):
                return
            yield (last := grown(split))

    def _first_splits(self, feature: int) -> list[Split]:
        values, scorer = self.columns[feature], self.scorer
        blank = is_blank(values)
        blank_weight = self.sample.each_weight[blank].sum()
        own = bool(scorer.blanks is Blanks.OWN and blank_weight > 0 and scorer.is_large_enough(blank_weight))
        if values.dtype.kind == "f":
            ordered = np.sort(values[~blank])
            gaps = np.flatnonzero(run_starts(ordered))[1:]
            if not len(gaps):
                return [Cuts(feature, (), own)]
            near = gaps.searchsorted(np.arange(1, _STARTS + 1) * len(ordered) // (_STARTS + 1)).clip(max=len(gaps) - 1)
            return [
                Cuts(feature, (midpoint(ordered.item(gap - 1), ordered.item(gap)),), own)
                for gap in np.unique(gaps[near])
            ]
        counts = CategoryCounts.of(scorer.criterion, values, self.outcomes, self.sample.weights)
        codes = counts.codes.tolist()
        if len(codes) <= (2 if scorer.two_way else _MAX_BRANCHES):
            return [Groups(feature, chosen_groups(counts, scorer) or tuple(zip(codes)), own)]
        common = counts.codes[(-scorer.criterion.weight(counts.sums)).argsort()].tolist()
        sides = [*([code] for code in common[:_STARTS]), common[::2]]
        return [Groups(feature, (tuple(sorted(side)), tuple(sorted({*codes} - {*side}))), own) for side in sides]

    def _is_allowed(self, split: Split) -> bool:
        taken = branches([split], self.columns.__getitem__, Visits.at_root(self.sample))
        weights = add_up(taken + 2, self.sample.weights, branch_count(split) + 2)[2:]
        return len(weights) > 1 and bool(weights.all() and self.scorer.is_large_enough(weights).all())

    def _moved(self, tree: Node) -> Split | None:
        """Return the two-way split that sends the rows to the branch whose leaves predict them best."""
        split = tree.split
        if split is None or split.block_count != 2:
            return None
        side = branches([split], self.columns.__getitem__, Visits.at_root(self.sample))
        left, right = (self._losses(tree.children[branch], side == branch) for branch in (0, 1))
        values = self.columns[split.feature]
        known = ~is_blank(values)
        values, extra = values[known], ((left - right) * self.sample.each_weight)[known]
        if isinstance(split, Groups):
            codes = np.unique(values)
            goes_left = add_up(values, extra, codes[-1] + 1)[codes] <= 0
            return replace(split, groups=(tuple(codes[goes_left].tolist()), tuple(codes[~goes_left].tolist())))
        order = values.argsort()
        ordered = values[order]
        gaps = np.flatnonzero(run_starts(ordered))[1:]
        gap = gaps[extra[order].cumsum()[gaps - 1].argmin()]
        return replace(split, cuts=(midpoint(ordered.item(gap - 1), ordered.item(gap)),))

    def _losses(self, branch: Node, in_branch: Values) -> Floats:
        """Return the loss that every row would have if it were sent down this branch."""
        criterion = self.scorer.criterion
        leaves = branches([branch.split], self.columns.__getitem__, Visits.at_root(self.sample)).clip(-1) + 1
        weights = self.sample.each_weight * in_branch
        sums = criterion.sums(self.outcomes, weights, leaves, branch_count(branch.split) + 1)
        sums[criterion.weight(sums) == 0] = sums.sum(axis=0)
        return criterion.loss(criterion.prediction(sums)[leaves], self.outcomes)

    def decrease(self, tree: Node) -> tuple[float, Floats]:
        """Add up the splits' decreases, each times its node's share of the weight. Return the leaves' weights too."""
        scorer, top = self.scorer, Visits.at_root(self.sample)
        below = descend([tree.split], self.columns.__getitem__, top, scorer.blanks).below
        splits = [tree.split, *(child.split for child in tree.children)]
        every_sums, saved = [*self._sums(splits[:1], top), *self._sums(splits[1:], below)], 0.0
        for split, sums in zip(splits, every_sums, strict=True):
            if split:
                blocks, blank = (sums[1:-1], sums[0] + sums[-1]) if split.blanks else (sums[1:], sums[0])
                saved += scorer.score(blocks, blank, split.blanks_join).decrease * float(
                    scorer.criterion.weight(sums).sum()
                )
        return saved / self.sample.weight, scorer.criterion.weight(np.vstack([every_sums[0][:1], *every_sums[1:]]))

    def _sums(self, splits: list[Split | None], visits: Visits) -> list[Sums]:
        """Return, for each node, the sums of the rows that take no branch, and then those of each branch."""
        ends = np.cumsum([branch_count(split) + 1 for split in splits])
        groups = np.append(0, ends).take(visits.nodes) + branches(splits, self.columns.__getitem__, visits).clip(-1) + 1
        outcomes = self.outcomes.take(visits.sample.rows)
        return np.split(self.scorer.criterion.sums(outcomes, visits.sample.weights, groups, int(ends[-1])), ends[:-1])
