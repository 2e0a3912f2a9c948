"""The rows of one node of the tree, with each feature's profile and rank among them."""

import threading
from collections import OrderedDict
from dataclasses import replace

import numpy as np

from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Indices, Sums
from entropy_gui._scoring.measures.criterion import Criterion
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.one_feature.curve import Best, Curve, best_cut
from entropy_gui._scoring.one_feature.groups import CategoryCounts
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.ranking import FeatureScore, rank_features
from entropy_gui._scoring.trees.routing import Visits, descend
from entropy_gui._scoring.trees.tree import Split

_KEPT_ROWS = 220_000_000  # sorted values that a node keeps, at about 11 bytes each

Profile = SortedFeature | CategoryCounts


class NodeData:
    def __init__(self, data: Dataset, sample: Sample, criterion: Criterion) -> None:
        self.data, self.sample, self.criterion = data, sample, criterion
        self.rows: Indices = sample.rows
        self.size = len(sample)
        outcomes = sample.values(data.outcomes)
        self.outcomes = criterion.centred(outcomes, sample.weights, np.zeros(self.size, dtype=np.intp), 1)
        self.shift = float(outcomes[0] - self.outcomes[0]) if self.size else 0.0  # that centring took off
        self.sums: Sums = criterion.total(self.outcomes, sample.weights)
        self.weight = float(criterion.weight(self.sums))
        self.is_mixed = bool(criterion.is_mixed(self.sums))
        self.rankings: dict[Scorer, tuple[FeatureScore, ...]] = {}
        self._profiles: OrderedDict[int, Profile] = OrderedDict()
        self._lock = threading.Lock()

    def means(self, sums: Sums) -> Floats:
        """Of a measured target, on the scale of `data.outcomes`, from sums that were taken at this node."""
        return self.criterion.prediction(sums)[..., 0] + self.shift

    @property
    def kept_profiles(self) -> int:
        return max(2, _KEPT_ROWS // max(self.size, 1))

    def has_profile(self, feature: int) -> bool:
        return feature in self._profiles

    def forget_profiles(self, but: int) -> None:
        with self._lock:
            for feature in self._profiles.keys() - {but}:
                del self._profiles[feature]

    def profile(self, feature: int) -> Profile:
        found = self._profiles.get(feature)
        if found is None:
            column = self.data.column(feature)
            profile_of = SortedFeature.of if column.ordered else CategoryCounts.of
            found = profile_of(self.criterion, self.sample.values(column.values), self.outcomes, self.sample.weights)
        with self._lock:
            found = self._profiles.setdefault(feature, found)
            self._profiles.move_to_end(feature)
            if len(self._profiles) > self.kept_profiles:
                self._profiles.popitem(last=False)
        return found

    def ranking(self, scorer: Scorer, progress: Progress = unwatched) -> tuple[FeatureScore, ...]:
        if scorer not in self.rankings:
            data = self.data
            columns = {feature: data.values(feature) for feature in data.features}
            identifiers = set(filter(data.is_identifier, data.features))
            self.rankings[scorer] = rank_features(columns, identifiers, self.sample, self.outcomes, scorer, progress)
        return self.rankings[scorer]


def rows_reaching(data: Dataset, conditions: tuple[tuple[Split, int], ...], blanks: Blanks) -> Sample:
    sample = data.training
    for split, branch in conditions:
        below = descend([split], data.values, Visits.at_root(sample), blanks).below
        sample = below.where(below.nodes == branch).sample
        if blanks is Blanks.SHARE:  # the shared rows come last
            sample = sample.take(sample.rows.argsort(kind="stable"))
    return sample


def _node_key(sandbox: Sandbox) -> tuple[object, ...]:
    conditions = sandbox.conditions
    return dataset_of(sandbox), conditions, scorer_of(sandbox).criterion, sandbox.blanks if conditions else None


def known_node_data(sandbox: Sandbox) -> NodeData | None:
    """None if its rows would have to be found first."""
    found: NodeData | None = sandbox.cache.find("nodes", _node_key(sandbox))
    return found


def node_data_of(sandbox: Sandbox) -> NodeData:
    def find_rows() -> NodeData:
        data = dataset_of(sandbox)
        return NodeData(data, rows_reaching(data, sandbox.conditions, sandbox.blanks), scorer_of(sandbox).criterion)

    return sandbox.cache.get("nodes", 4, _node_key(sandbox), find_rows)


def ranking_of(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[FeatureScore, ...]:
    return node_data_of(sandbox).ranking(scorer_of(sandbox), progress)


def curve_of(sandbox: Sandbox, feature: SortedFeature, fixed: tuple[float, ...]) -> tuple[Curve, Best | None]:
    """Kept, since neither changes while the one cut that is not fixed is dragged."""
    scorer = replace(scorer_of(sandbox), two_way=False)

    def search() -> tuple[Curve, Best | None]:
        curve = Curve(feature, scorer, fixed)
        return curve, curve.best() if fixed else best_cut(feature, scorer)

    return sandbox.cache.get("curves", 8, (feature, scorer, fixed), search)
