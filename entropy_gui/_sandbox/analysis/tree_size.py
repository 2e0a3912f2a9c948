"""The trees that pruning can make of the one that was grown, and how each does on rows seen and unseen."""

from dataclasses import dataclass

from entropy_gui._sandbox.analysis.tree_stats import tree_key, whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.best_splits import Splitter
from entropy_gui._scoring.growing import Grower
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.pruning import WeakestLinkPath
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.tree import Node
from entropy_gui._scoring.validation import PathErrors, cross_validate


def grower_of(sandbox: Sandbox, progress: Progress = unwatched) -> Grower:
    data = dataset_of(sandbox)
    columns = {feature: data.values(feature) for feature in data.features if not data.is_identifier(feature)}
    return Grower(Splitter(columns, progress), data.values, data.outcomes, scorer_of(sandbox))


def pruning_path(sandbox: Sandbox, progress: Progress = unwatched) -> WeakestLinkPath:
    whole = whole_tree_stats(sandbox, progress)
    return sandbox.cache.get("paths", 1, whole, lambda: WeakestLinkPath.of(whole.fitted))


def path_errors(sandbox: Sandbox, sample: Sample) -> PathErrors:
    """Of each step of the path on these rows: the training rows, or the held-out ones."""
    whole, path = whole_tree_stats(sandbox), pruning_path(sandbox)
    tests = [(whole.fitted, path.leaf_from, sample)]
    return PathErrors(tests, len(path.alphas), whole.data.tie_winner, whole.data.counted)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    errors: PathErrors
    automatic: bool  # growing gives this very tree; if not, the errors are those of other trees than the user's


def cross_validation(sandbox: Sandbox, progress: Progress = unwatched) -> CrossValidation:
    def run() -> CrossValidation:
        data, start = dataset_of(sandbox), part_of(progress, 0, 0.02)
        grower, path, depth = grower_of(sandbox, start), pruning_path(sandbox, start), whole_tree_stats(sandbox).depth
        automatic = grower.grow(Node(), data.training, depth, part_of(progress, 0.02, 0.2)).root
        seed, rest = sandbox.holdout.seed, part_of(progress, 0.2, 1)
        errors = cross_validate(grower, data.training, path, depth, seed, data.tie_winner, data.counted, rest)
        return CrossValidation(errors, automatic.splits_like(sandbox.whole_tree))

    return sandbox.cache.get("validations", 2, (scorer_of(sandbox), tree_key(sandbox, sandbox.whole_tree)), run)
