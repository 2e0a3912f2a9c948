"""Find the rows of one node of the tree, and each feature's profile and rank among them."""

import threading
from collections import OrderedDict

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.dependencies import current_node, routing_settings, settings
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Indices, Sums
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import Criterion
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.one_feature.curve import Best, Curve, best_cut
from entropy_gui._scoring.one_feature.groups import CategoryCounts
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.ranking import FeatureScore, rank_features
from entropy_gui._scoring.trees.routing import Visits, descend
from entropy_gui._scoring.trees.tree import Split
from entropy_gui._scoring.unseen.design_effect import Likeness

_KEPT_ROWS = 220_000_000  # sorted values that a node keeps, at about 11 bytes each
_CELLS_PER_FEATURE = 2_000  # what ranking one feature costs, however few its rows

Profile = SortedFeature | CategoryCounts


class NodeData:
    """Hold a node's training rows, and keep the profiles of the features that were looked at last."""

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
        self._profiles: OrderedDict[int, Profile] = OrderedDict()
        self._lock = threading.Lock()

    @cached_property
    def likeness(self) -> Likeness | None:
        """Return how alike the outcomes are within the groups of rows, or None if there are no groups."""
        groups = self.data.groups
        return None if groups is None else Likeness.of(groups.take(self.rows), self.outcomes)

    def means(self, sums: Sums) -> Floats:
        """Return the means of a numeric target, on the scale of `data.outcomes`, from sums taken at this node."""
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
        """Return a feature's values at this node, sorted or counted so that any split is scored at once."""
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


def rows_reaching(data: Dataset, conditions: tuple[tuple[Split, int], ...], blanks: Blanks) -> Sample:
    """Return the training rows that meet these conditions."""
    sample = data.training
    for split, branch in conditions:
        below = descend([split], data.values, Visits.at_root(sample), blanks).below
        sample = below.where(below.nodes == branch).sample
        if blanks is Blanks.SHARE:  # the shared rows come last
            sample = sample.take(sample.rows.argsort(kind="stable"))
    return sample


def _node_settings(sandbox: Sandbox) -> dict[str, object]:
    """Return the settings that decide which rows a node has. The root has them all, whatever becomes of blanks."""
    return routing_settings(sandbox) | {"blanks": sandbox.blanks if sandbox.path else None}


@slow_result(depends_on=(_node_settings, current_node), keep=4)
def node_data_of(sandbox: Sandbox, _progress: Progress) -> NodeData:
    """Find the training rows that reach the current node."""
    data = dataset_of(sandbox)
    return NodeData(data, rows_reaching(data, sandbox.conditions, sandbox.blanks), scorer_of(sandbox).criterion)


def _ranking_cost(sandbox: Sandbox) -> int:
    node = node_data_of(sandbox)
    return len(node.data.features) * (node.size + _CELLS_PER_FEATURE)


@slow_result(depends_on=(settings, current_node), keep=8, cost=_ranking_cost, follows_drag=True)
def ranking_of(sandbox: Sandbox, progress: Progress) -> tuple[FeatureScore, ...]:
    """Score every feature at its best split of the current node, and list the best first."""
    node = node_data_of(sandbox)
    data = node.data
    columns = {feature: data.values(feature) for feature in data.features}
    identifiers = set(filter(data.is_identifier, data.features))
    return rank_features(columns, identifiers, node.sample, node.outcomes, scorer_of(sandbox), progress)


def curve_of(
    sandbox: Sandbox, scorer: Scorer, feature: SortedFeature, fixed: tuple[float, ...]
) -> tuple[Curve, Best | None]:
    """Return the score curve of one more cut beside the fixed ones, and its best place.

    Both are cached, since neither changes while that cut is dragged.
    """
    scorer = replace(scorer, two_way=False)

    def search() -> tuple[Curve, Best | None]:
        curve = Curve(feature, scorer, fixed)
        return curve, curve.best() if fixed else best_cut(feature, scorer)

    return sandbox.cache.get("curves", 8, (feature, scorer, fixed), search)


def copies_at(node: NodeData) -> Floats | None:
    """Return how many cases each row stands for, if the table has counts. A shared blank is still a whole case."""
    return node.data.training.weights_of(node.rows) if node.data.counted else None
