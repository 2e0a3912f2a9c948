"""Seeded random tables, both as arrays and as the naive twin's rows."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._sandbox.scores import SCORES
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.search.ranking import rank_features
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.growing import Grower
from entropy_gui._scoring.trees.tree import FlatTree, Node


def scorer_for(score, classes=3, blanks="stay", least=0, two_way=False):
    return Scorer(SCORES[score].criterion(classes), SCORES[score].ratio, Blanks(blanks), least, two_way)


@dataclass
class Problem:
    columns: list
    outcomes: np.ndarray
    weights: np.ndarray | None
    scorer: Scorer

    @classmethod
    def random(cls, seed, rules, size, kinds="nncc", classes=3):
        random, columns = np.random.default_rng(seed), []
        for kind in kinds:
            blank = random.random(size) < random.choice([0, 0, 0.2])
            if kind == "c":
                columns.append(np.where(blank, -1, random.integers(random.integers(2, 6), size=size)).astype(np.int32))
            else:
                values = random.choice([random.normal, random.standard_cauchy, random.exponential])(size=size)
                columns.append(np.where(blank, np.nan, values.round(random.choice([0, 1, 6]))))
        signal = np.nan_to_num(columns[seed % len(kinds)]).clip(-3, 3) * random.choice([0, 1]) + random.normal(
            size=size
        )
        outcomes = signal.round(1) if rules.score == "variance" else (np.floor(signal) % classes).astype(np.int8)
        weights = [None, random.integers(1, 4, size) * 1.0, random.random(size) + 0.1][seed % 3]
        return cls(
            columns, outcomes, weights, scorer_for(rules.score, classes, rules.blanks, rules.least, rules.two_way)
        )

    @property
    def sample(self):
        return Sample(np.arange(len(self.outcomes)), self.weights)

    @property
    def rows(self):
        def cell(value):
            return (None if value < 0 else str(value)) if isinstance(value, int) else None if value != value else value

        cells = zip(*(map(cell, column.tolist()) for column in self.columns), strict=True)
        return list(zip(cells, self.outcomes.tolist(), self.sample.each_weight.tolist(), strict=True))

    def sorted(self, feature):
        return SortedFeature.of(self.scorer.criterion, self.columns[feature], self.outcomes, self.weights)

    def ranking(self):
        return rank_features(dict(enumerate(self.columns)), (), self.sample, self.outcomes, self.scorer)

    def grower(self):
        return Grower(Splitter(dict(enumerate(self.columns))), self.columns.__getitem__, self.outcomes, self.scorer)

    def grow(self, depth, **more):
        return self.grower().grow(Node(), self.sample, depth, **more)

    def fitted(self, depth):
        flat = FlatTree(self.grow(depth).root)
        return FittedTree.of(flat, self.columns.__getitem__, self.outcomes, self.sample, self.scorer)
