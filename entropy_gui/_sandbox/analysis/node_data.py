"""The rows of one node of the tree, with each feature's profile and rank among them."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from entropy_gui._sandbox.analysis.routing import ByClass, Rows, counts_of, divide
from entropy_gui._sandbox.cache import Recent
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox, Split
from entropy_gui._scoring.curve import Best, Curve
from entropy_gui._scoring.groups import CategoryCounts
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.ranking import MDL_FLAG_ROWS, FeatureScore, in_rank_order, worth_of
from entropy_gui._scoring.scores import Score
from entropy_gui._scoring.sorted_feature import SortedFeature

_KEPT_ROWS = 40_000_000  # sorted values kept for the features last seen, in all
_THREADED_ROWS = 20_000  # on fewer rows, threads only fight over the interpreter
_THREADS = min(os.cpu_count() or 1, 8)

Rules = tuple[tuple[Split, int], ...]


class NodeData:
    def __init__(self, data: Dataset, rows: ByClass) -> None:
        self.data, self.by_class = data, rows
        self.counts = counts_of(rows)
        self.size = int(self.counts.sum())
        self.rankings: dict[Score, tuple[FeatureScore, ...]] = {}
        self._profiles: dict[int, SortedFeature | CategoryCounts] = {}

    @cached_property
    def rows(self) -> Rows:
        return np.sort(np.concatenate(self.by_class), kind="stable")

    def _new_profile(self, feature: int) -> SortedFeature | CategoryCounts:
        column = self.data.column(feature)
        if column.ordered:
            return SortedFeature.of(column.values, self.by_class)
        return CategoryCounts.of(column.values, self.by_class, len(column.labels))

    def profile(self, feature: int) -> SortedFeature | CategoryCounts:
        found = self._profiles.get(feature)
        if found is None:
            found = self._new_profile(feature)
            recent = list(self._profiles.items())[-max(1, _KEPT_ROWS // max(self.size, 1)) :]
            self._profiles = {**dict(recent), feature: found}  # replaced whole, since worker threads read it
        return found

    def worths(
        self, features: list[int], score: Score, progress: Progress, flag_noise: bool
    ) -> tuple[FeatureScore, ...]:
        def measure(numbered: tuple[int, int]) -> FeatureScore:
            done, feature = numbered
            progress(done / len(features))
            profile = self._profiles.get(feature) or self._new_profile(feature)
            return worth_of(feature, profile, score, self.data.is_identifier(feature), flag_noise)

        if self.size < _THREADED_ROWS:
            return in_rank_order(map(measure, enumerate(features)))
        with ThreadPoolExecutor(_THREADS) as pool:
            return in_rank_order(pool.map(measure, enumerate(features)))

    def ranking(self, score: Score, progress: Progress = unwatched) -> tuple[FeatureScore, ...]:
        if score not in self.rankings:
            self.rankings[score] = self.worths(self.data.features, score, progress, self.size >= MDL_FLAG_ROWS)
        return self.rankings[score]


_scopes: Recent[NodeData] = Recent(4)
_curves: Recent[tuple[Curve, Best | None]] = Recent(8)


def _scope(data: Dataset, rules: Rules) -> NodeData:
    rows = data.training
    for split, branch in rules:
        rows = divide(split, data.column(split.feature), rows)[branch]
    return NodeData(data, rows)


def rules_of(sandbox: Sandbox) -> Rules:
    """The split and the branch taken at each level on the way to the current node."""
    splits = (sandbox.root.at(sandbox.path[:depth]).split for depth in range(len(sandbox.path)))
    return tuple((split, branch) for split, branch in zip(splits, sandbox.path, strict=True) if split)


def node_data_of(sandbox: Sandbox) -> NodeData:
    data, rules = dataset_of(sandbox), rules_of(sandbox)
    return _scopes.get(sandbox.table, (data, rules), lambda: _scope(data, rules))


def curve_of(sandbox: Sandbox, line: SortedFeature, fixed: tuple[float, ...]) -> tuple[Curve, Best | None]:
    """Kept, since neither changes while the one cut that is not fixed is dragged."""

    def search() -> tuple[Curve, Best | None]:
        curve = Curve(line, sandbox.score, fixed)
        return curve, curve.best()

    return _curves.get(sandbox.table, (line, sandbox.score, fixed), search)
