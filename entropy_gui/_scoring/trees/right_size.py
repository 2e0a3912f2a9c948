"""Grow a small tree that does well on new rows. This is the recipe behind Right size.

It uses the same grower and the same cross-validation as the textbook's tree, and differs in five choices:

1. Every split has two branches, so that the rows are not used up too soon. Blanks join one of them.
2. Features compete by their evidence less a price for the search (`pricing.py`).
3. There is no limit on depth. Growing stops at a node where no feature has evidence to spare.
4. Splits are pruned in the order of their worth, which counts evidence and mistakes (`Pricing.savings`).
5. A split must be worth 1 + ln(features) to stay, unless the folds clearly prefer another size. On a small table the
   lowest point of the folds' curve is mostly luck, and a sound default does better than following it.
"""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Floats, Indices, Mask, add_up
from entropy_gui._scoring.measures.criterion import TIE, ClassCriterion
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.pairs.screening import find_pairs
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.choice import FeatureChoice, Offers
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.search.ranking import rank_features
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.growing import DEEPEST, Grower, Grown
from entropy_gui._scoring.trees.path_errors import Judging, PathErrors
from entropy_gui._scoring.trees.pricing import Pricing
from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from entropy_gui._scoring.trees.tree import FlatTree, Node, Origin
from entropy_gui._scoring.trees.validation import Recipe
from entropy_gui._scoring.unseen.design_effect import Likeness

_EXACT_VALUES = 7  # more categories are divided by their order, which is quicker and less apt to fit noise
# Growing goes on where the evidence falls this far short of ln(features). Weak splits of classes are seldom kept.
_LENIENCY_FOR_CLASSES, _LENIENCY_FOR_NUMBERS = 1.0, 2.0
_LOOKAHEAD_SHARE, _LOOKAHEAD_LEVELS = 1 / 8, 5  # a node this large and this high is split even with no evidence
_LOOKAHEAD_LOSS = 4.0  # such a split may fall short of its price by this much, which is more than any number pays
_CLEAR_EVIDENCE = 3.0  # beyond ln(features); noise seldom reaches it
_CERTAIN_EVIDENCE = 10.0  # beyond ln(features) and twice the price
_FLAT = 0.004  # a loss that is higher than the best by less than this share counts as no worse
_ENOUGH_ROWS, _ENOUGH_RARE_ROWS = 20_000, 2_000  # once so many have been tried, further folds would add little
_PAIR_ROWS = 20_000


def _trifle(information: float) -> float:
    """Return the evidence that is too little to deserve a leaf, in a table that holds this much information in nats.

    On a million rows, thousands of splits are real and yet change next to nothing. This leaves a few hundred.
    """
    return min(information / 10_000, math.sqrt(information) / 35)


class PricedChoice(FeatureChoice):
    """The feature with the most evidence after its price wins, if that is enough to go on."""

    origin = Origin.RIGHT_SIZE

    def __init__(self, pricing: Pricing, needed: float, large_weight: float) -> None:
        self._pricing, self._needed, self._large_weight = pricing, needed, large_weight

    def nats_per_score(self, level: Level) -> Floats:
        """Return the factor that turns each node's scores, which are per row, into evidence."""
        return self._pricing.nats_per_cost(level.sums) * level.node_weights

    def prices_of_cuts(self, level: Level, features: Sequence[int]) -> Floats:
        return self._pricing.of_cuts(features, level.node_weights) / self.nats_per_score(level)

    def prices_of_groups(self, level: Level, features: Sequence[int], value_counts: Indices) -> Floats:
        return self._pricing.of_groups(value_counts) / self.nats_per_score(level)

    def minimum_scores(self, level: Level) -> Floats:
        """Ask nothing of a large node near the root, since a weak split there may open the way to strong ones."""
        looks_ahead = (level.node_weights >= self._large_weight) & (level.depth < _LOOKAHEAD_LEVELS)
        return np.where(looks_ahead, -_LOOKAHEAD_LOSS, self._needed) / self.nats_per_score(level)


class PricedFeature(Frozen):
    feature: int
    score: float  # of its best split: the information gain, or the fall in variance
    cases: float  # at the node
    evidence: float
    price: float


class RightSizeRecipe(Recipe, eq=False):
    pricing: Pricing
    top: Node  # the splits that were made by hand, beneath which the tree grows
    counted: bool
    design_effect: float  # how many rows are worth one case, where rows come in groups
    default_alpha: float  # what a split must be worth, for each case, unless the folds show otherwise

    @classmethod
    def of(cls, textbook: Grower, sample: Sample, judging: Judging, top: Node) -> Self:
        """Make the recipe for a sample. It keeps the grower's treatment of blanks, and any minimum leaf size."""
        counted, outcomes = judging.counted, textbook.outcomes.take(sample.rows)
        pricing = Pricing(textbook.scorer.criterion, textbook.columns, sample, counted)
        criterion, features = pricing.criterion, max(len(textbook.splitter.features), 1)
        lightest = 1.0 if counted or not len(sample) else float(sample.each_weight.min())
        minimum_size = textbook.scorer.minimum_size or 2 * lightest
        scorer = Scorer(criterion, False, textbook.scorer.blanks, minimum_size, True, _EXACT_VALUES)
        sums = criterion.total(outcomes, sample.weights)
        information = float(criterion.cost(sums) * pricing.nats_per_cost(sums))
        cases = sample.weight / pricing.case_weight
        trifle = _trifle(min(information, cases / 2))
        leniency = _LENIENCY_FOR_CLASSES if isinstance(criterion, ClassCriterion) else _LENIENCY_FOR_NUMBERS
        needed = math.log(features) - leniency + trifle
        choice = PricedChoice(pricing, needed, _LOOKAHEAD_SHARE * sample.weight)
        effect = 1.0 if judging.groups is None else Likeness.of(judging.groups[sample.rows], outcomes).effect_on_mean()
        alpha = ((1 + math.log(features)) * effect + trifle) / (cases or 1)
        return cls(replace(textbook, scorer=scorer, choice=choice), DEEPEST + 1, pricing, top, counted, effect, alpha)

    @property
    def _price_of_features(self) -> float:
        """Return ln(features), the price of choosing the best of them."""
        return math.log(max(len(self.grower.splitter.features), 1))

    def grow(self, samples: Sequence[Sample], progress: Progress = unwatched) -> list[Grown]:
        """Grow a tree on each sample. If the first shows a hidden pair of features, each may begin with its own."""
        grown = self.grow_from([self.top] * len(samples), samples, part_of(progress, 0, 0.95))
        if self.top.split or not self._runs_dry_early(grown[0].root, samples[0]):
            return grown
        first = self._start_of_hidden_pair(samples[0], part_of(progress, 0.95, 0.95))
        if first.split is None:
            return grown
        others = [self._start_of_hidden_pair(sample, part_of(progress, 0.95, 0.95)) for sample in samples[1:]]
        return self.grow_from([first, *others], samples, part_of(progress, 0.95, 1))

    def _runs_dry_early(self, root: Node, sample: Sample) -> bool:
        """Tell whether a quarter of the rows are still mixed, and have no clear split, within the first two levels."""
        flat = FlatTree(root)
        top = flat.pruned(np.arange(len(flat)) >= flat.levels[:2][-1].stop)
        tree = self.fit([top], [sample])
        evidence, prices = self.pricing.of_splits(tree)
        criterion, upper = self.pricing.criterion, slice(0, tree.flat.levels[:2][-1].stop)
        is_large = criterion.is_mixed(tree.sums) & (criterion.weight(tree.sums) >= sample.weight / 4)
        return bool((is_large & (evidence - prices < self._price_of_features + _CLEAR_EVIDENCE))[upper].any())

    def _start_of_hidden_pair(self, sample: Sample, progress: Progress) -> Node:
        """Return a root with the first split of two features that tell only together, as in XOR, or else a bare root.

        The pair must gain at least half as much as the best single feature, which it displaces.
        """
        grower, weak = self.grower, self._price_of_features + _CLEAR_EVIDENCE
        part = sample.where(np.random.RandomState(0).random(len(sample)) * len(sample) < _PAIR_ROWS)
        columns, outcomes = grower.splitter.columns, part.values(grower.outcomes)
        is_weak = {each.feature for each in self.priced_features(part) if each.evidence - each.price < weak}
        ranking = rank_features(columns, (), part, outcomes, grower.scorer, progress)
        copies = part.weights if self.counted else None
        hidden = [score for score in ranking if score.feature in is_weak]
        pairs = find_pairs(hidden, columns, grower.outcomes, part, copies, grower.scorer, progress).found
        if not pairs or pairs[0].score < ranking[0].value / 2 or pairs[0].tree.split is None:
            return self.top
        split, started = pairs[0].tree.split, self.top.with_split(pairs[0].tree.split)
        return replace(started, split=replace(split, origin=Origin.RIGHT_SIZE))

    def priced_features(self, sample: Sample) -> list[PricedFeature]:
        """Return the evidence and the price of each feature that can split these rows, the winner first."""
        grower, choice = self.grower, _EveryOffer(self.pricing, 0, 0)
        nodes = np.zeros(len(sample), dtype=np.intp)
        level = Level.of(grower.scorer, sample, grower.outcomes.take(sample.rows), nodes, 1)
        grower.splitter.best_splits(level, choice)
        return sorted(choice.priced, key=lambda each: round(each.price - each.evidence, 9))

    def savings(self, tree: FittedTree) -> Floats:
        return self.pricing.savings(tree)

    def path(self, tree: FittedTree) -> WeakestLinkPath:
        return self.pricing.path(tree)

    def folds_to_try(self, sample: Sample, folds: Sequence[Floats]) -> Sequence[Floats]:
        """Stop once enough rows have been tried, and enough of them are not of the most common class."""
        criterion, share = self.pricing.criterion, _ENOUGH_ROWS / max(len(sample), 1)
        if isinstance(criterion, ClassCriterion):
            counts = add_up(self.grower.outcomes.take(sample.rows), None, criterion.width)
            share = max(share, _ENOUGH_RARE_ROWS / max(len(sample) - counts.max(), 1))
        return folds[: math.ceil(round(share * len(folds), 9))]

    def fold_alphas(self, path: WeakestLinkPath) -> Floats:
        """Let the default size's range start at the default α. It often starts at 0, where its mean would be 0 too."""
        alphas, default = super().fold_alphas(path), path.step_for_alpha(self.default_alpha)
        if default < len(alphas) - 1:
            alphas[default] = math.sqrt(self.default_alpha * path.alphas[default + 1])
        return alphas

    def choose(self, tree: FittedTree, path: WeakestLinkPath, errors: PathErrors) -> int:
        """Return the step of the right size. The folds choose it, and the evidence decides between a tree and none.

        Noise can pass the folds by luck, and a real risk in a rare class can fail them for want of events.
        """
        smallest = path.step_for_leaves(self.top.leaf_count)
        step = self._nearest_to_default(path, errors, smallest)
        evidence, prices = self.pricing.of_splits(tree)
        to_spare = evidence / self.design_effect - prices - self._price_of_features
        if step == smallest:
            is_certain = (to_spare - prices >= _CERTAIN_EVIDENCE) & (path.leaf_from == smallest)
            has_classes = isinstance(self.pricing.criterion, ClassCriterion)  # one outlier can fake a variance's
            return smallest - 1 if has_classes and is_certain.any() else smallest
        step = self._without_lucky_splits(path, errors, step, to_spare >= _CLEAR_EVIDENCE, smallest)
        is_added = (path.leaf_from > step) & (path.leaf_from <= smallest)
        if (to_spare[is_added] >= _CLEAR_EVIDENCE).any():
            return step
        losses, margin = errors.losses(per_mistake=1), 2 * errors.standard_errors(step, per_mistake=1)[smallest]
        return step if losses[smallest] - losses[step] > margin else smallest

    @staticmethod
    def _without_lucky_splits(
        path: WeakestLinkPath, errors: PathErrors, step: int, is_clear: Mask, smallest: int
    ) -> int:
        """Go on pruning to the smallest tree that does no worse in the folds, but remove no split with clear evidence.

        Beside one real effect, the default size would otherwise keep a pocket of noise in a tenth of tables.
        """
        first_loss = int(path.leaf_from[is_clear & (path.leaf_from > step)].min(initial=smallest))
        losses = errors.losses(per_mistake=1)
        return step + int(np.flatnonzero(losses[step : min(first_loss, smallest)] <= losses[step])[-1])

    def _nearest_to_default(self, path: WeakestLinkPath, errors: PathErrors, smallest: int) -> int:
        """Return the step nearest to the default size, among those that the folds cannot tell from the best.

        The loss is the share of mistakes plus the Brier score, or the squared error. Steps after `smallest` would
        remove splits that were made by hand.
        """
        losses = errors.losses(per_mistake=1)
        best = int(losses[: smallest + 1].argmin())
        margins = np.maximum(errors.standard_errors(best, per_mistake=1), _FLAT * losses[best])
        as_good = np.flatnonzero((losses - losses[best] <= margins + TIE * losses[-1])[: smallest + 1])
        return int(as_good[np.abs(as_good - path.step_for_alpha(self.default_alpha)).argmin()])


class _EveryOffer(PricedChoice):
    """Note what every feature offers at a single node, for the working to show."""

    needs_every_score = True
    priced: Sequence[PricedFeature] = ()

    def choose(self, level: Level, offers: Offers) -> Indices:
        scale, cases = self.nats_per_score(level).item(0), level.node_weights.item(0) / self._pricing.case_weight
        figures = zip(offers.features, offers.scores[:, 0].tolist(), offers.prices[:, 0].tolist(), strict=True)
        self.priced = [
            PricedFeature(feature, score, cases, score * scale, price * scale)
            for feature, score, price in figures
            if score >= 0
        ]
        return super().choose(level, offers)
