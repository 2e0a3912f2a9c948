"""Find the pairs of features that tell more together than their separate scores explain.

Every pair is screened on coarse bins, by how far G(a and b) exceeds G(a) + G(b), where G = 2 ln 2 × rows × gain. A pair
that beats chance there is kept if its two-level tree confirms that under the chosen score.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Values, add_up, is_blank
from entropy_gui._scoring.chance.chi_square import G_PER_BIT, chi_square_tail
from entropy_gui._scoring.chance.verdicts import SIDE_ALPHA
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.pairs.pair_tree import PairTrees
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.ranking import FeatureScore
from entropy_gui._scoring.trees.tree import Node

MAX_FEATURES = 200  # the best ranked
MAX_PAIRS = 10
_SCREENED_CELLS = 40_000_000  # rows × pairs; a larger table is sampled
_FEWEST_SCREENED = 5_000
_TREE_ROWS = 20_000  # on which a tree's cuts are chosen
_MAX_BINS, _MAX_CLASSES, _MAX_CATEGORIES = 6, 6, 12
_MINIMUM_SURPLUS = 0.1  # over the separate scores, as a share of them
_SPARSE = 1.15  # G runs about this far above χ² at worst, where cells expect a few rows of a class


class Pair(Frozen):
    features: tuple[int, int]  # the first splits the root
    score: float  # of the tree
    p_value: float  # before correction
    tree: Node


class Pairs(Frozen):
    found: tuple[Pair, ...] = ()  # best first
    tried: int = 0
    all_tried: bool = True
    all_listed: bool = True  # or more than MAX_PAIRS passed the screen


def find_pairs(
    ranking: Sequence[FeatureScore],
    columns: Mapping[int, Values],
    outcomes: Values,
    sample: Sample,
    copies: Floats | None,
    scorer: Scorer,
    progress: Progress = unwatched,
    design_effect: float = 1.0,
) -> Pairs:
    """Return the pairs that beat chance, each with its tree.

    `columns` and `outcomes` have every row of the table. `copies` are the sample's counts, if it has any. Where rows
    come in groups, `design_effect` of them are worth one case.
    """
    usable = [score for score in ranking if not score.identifier and (score.separates or score.value)]
    alone = {score.feature: score.scored.decrease for score in usable[:MAX_FEATURES]}
    tried = len(alone) * (len(alone) - 1) // 2
    if not tried or not scorer.criterion.is_mixed(usable[0].scored.blocks.sum(axis=0) + usable[0].scored.blank):
        return Pairs()
    places = _some(len(sample), max(_SCREENED_CELLS // tried, _FEWEST_SCREENED))
    part = sample.take(places)
    screen = _Screen(
        part, part.values(outcomes), None if copies is None else copies.take(places), scorer.blanks, design_effect
    )
    passed = screen.passing({feature: part.values(columns[feature]) for feature in alone}, SIDE_ALPHA / tried, progress)
    trees, found = PairTrees(columns, outcomes, sample, sample.take(_some(len(sample), _TREE_ROWS)), scorer), []
    for p_value, first, second in passed[:MAX_PAIRS]:
        progress(0.9)
        if (tree := trees.best(first, second)) is None:
            continue
        decrease, score = trees.scores(tree)
        if tree.split and decrease > (alone[first] + alone[second]) * (1 + screen.surplus):
            found.append(
                Pair((first, second) if tree.split.feature == first else (second, first), score, p_value, tree)
            )
    found.sort(key=lambda pair: -pair.score)
    return Pairs(tuple(found), tried, len(usable) == len(alone), len(passed) <= MAX_PAIRS)


def _some(count: int, most: int) -> Indices:
    """Draw about `most` of `count` places with a fixed seed, in ascending order."""
    return np.flatnonzero(np.random.default_rng(1).random(count) < most / count)


def _binned(values: Values, copies: Floats | None, ordered_bins: int, smallest: float) -> tuple[Indices, int]:
    """Return each row's bin, and the number of bins, which is also the bin of a blank. Rare categories share one."""
    if values.dtype.kind == "f":
        glance = np.sort(values[:: len(values) // 2_000 + 1])
        glance = glance[~np.isnan(glance)]
        edges = glance[np.arange(1, ordered_bins) * len(glance) // ordered_bins - 1] if len(glance) else glance
        if len(below_top := glance[glance < glance[-1:]]):  # an edge at the highest value would divide nothing
            edges = np.minimum(edges, below_top[-1])
        edges, bins = np.unique(edges), np.zeros(len(values), dtype=np.int8)
        for edge in edges:
            bins += values > edge
        return np.where(is_blank(values), len(edges) + 1, bins.astype(np.intp)), len(edges) + 1
    sizes = add_up(values + 1, copies, int(values.max()) + 2)[1:]
    common = (-sizes).argsort(kind="stable")[:_MAX_CATEGORIES]
    common = common[sizes[common] >= smallest]
    count = len(common) + int(np.count_nonzero(sizes) > len(common))
    bin_of_code = np.append(np.full(len(sizes), count - 1), count)
    bin_of_code[common] = np.arange(len(common))
    return bin_of_code[values], count


class _Screen:
    def __init__(
        self, sample: Sample, outcomes: Values, copies: Floats | None, blanks: Blanks, design_effect: float
    ) -> None:
        self._copies, self._blanks, self._design_effect = copies, blanks, design_effect
        cases = float(len(sample) if copies is None else copies.sum())
        self._classes, self._width = _binned(outcomes, copies, 2 if cases < 500 else 3, min(cases / 10, 20))
        if self._width > _MAX_CLASSES:  # they are numbered most common first
            self._classes, self._width = self._classes.clip(max=_MAX_CLASSES - 1), _MAX_CLASSES
        rarest = float(np.sort(add_up(self._classes, copies, self._width))[-2:][0])
        self._bins = int(np.clip(np.sqrt(rarest / 6), 2, _MAX_BINS))
        self._smallest_category = cases / np.clip(3 * np.sqrt(rarest / 6), 4, 100)
        self.surplus = max(_MINIMUM_SURPLUS, 4 / float(np.sqrt(cases)))  # the sum of two scores is itself only so exact
        # Weights can hide how few rows there are, so a pair must pass with and without them.
        self._weightings = [copies]
        if sample.weights is not None and not (copies is not None and np.array_equal(sample.weights, copies)):
            each = sample.weights if copies is None else sample.weights / copies
            self._weightings.append(sample.weights * (sample.weight / float(sample.weights @ each)))

    def passing(self, columns: Mapping[int, Values], needed: float, progress: Progress) -> list[tuple[float, int, int]]:
        """Return the p-value and the features of each pair that reaches the needed one, the strongest first."""
        features, passed = list(columns), []
        binned = [_binned(values, self._copies, self._bins, self._smallest_category) for values in columns.values()]
        size = max(count for _bins, count in binned) + 1
        bins = np.array([np.where(each == count, size - 1, each).astype(np.uint8) for each, count in binned])
        for i, first in enumerate(features[:-1]):
            progress(0.9 * (1 - (1 - i / len(features)) ** 2))
            offsets = (self._classes * size + bins[i]) * size
            results = []
            for weights in self._weightings:
                tables = np.array([add_up(offsets + each, weights, self._width * size**2) for each in bins[i + 1 :]])
                results.append(self._surplus_g(tables.reshape(-1, self._width, size, size).transpose(0, 2, 3, 1)))
            g, degrees = np.min([g for g, _degrees in results], axis=0) / self._design_effect, results[0][1]
            for j in np.flatnonzero((degrees > 0) & (g > degrees + 3 * np.sqrt(2 * degrees))).tolist():
                if (p_value := chi_square_tail(g.item(j), degrees.item(j))) <= needed:
                    passed.append((p_value, -g.item(j), first, features[i + 1 + j]))
        return [(p_value, first, second) for p_value, _g, first, second in sorted(passed)]

    def _surplus_g(self, tables: Floats) -> tuple[Floats, Indices]:
        """Return the surplus G and its degrees of freedom, for tables of pairs × bins × bins × classes.

        The degrees are those of adding one feature to the other, which also covers features that are correlated.
        """
        if not self._blanks.are_scored:
            tables = tables[:, :-1, :-1]
        cost = Entropy(self._width).cost
        by_first, by_second, whole = tables.sum(axis=2), tables.sum(axis=1), tables.sum(axis=(1, 2))
        together = cost(whole) - cost(tables).sum(axis=(1, 2))
        apart = 2 * cost(whole) - cost(by_first).sum(axis=1) - cost(by_second).sum(axis=1)
        cells = tables.any(axis=3).sum(axis=(1, 2))
        most_bins = np.maximum(by_first.any(axis=2).sum(axis=1), by_second.any(axis=2).sum(axis=1))
        degrees = (cells - most_bins) * np.maximum(np.count_nonzero(whole, axis=1) - 1, 0)
        return G_PER_BIT * (together - apart * (1 + _MINIMUM_SURPLUS)) / _SPARSE, degrees
