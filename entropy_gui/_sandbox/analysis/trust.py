"""Choose the figure that says best how a tree will do on new rows, or name what is wrong if there is no fair one."""

from enum import Enum, auto

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.dependencies import current_tree, settings, whole_tree
from entropy_gui._sandbox.analysis.later_rows import later_trial
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.analysis.tree_size import cross_validation, is_pruned, path_fit
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.unseen.figures import Figures

_HANDFUL = 30  # rows, too few to cross-validate to any purpose
_CELLS_PER_ROW = 10  # what marking the prediction for one row costs


class Basis(Enum):
    """A basis names the rows that a figure is measured on."""

    HELD_OUT = auto()
    SEEN = auto()  # held out after the tree was built on them
    PRUNED_BY = auto()  # held out, but in sight while the tree was pruned
    FOLDS = auto()
    LATER = auto()  # the latest fifth, for a tree that was grown on the rest
    NO_TREE = auto()  # the rest are on the training rows, and name the reason
    FEW_ROWS = auto()
    BY_HAND = auto()
    AS_IN_BOOKS = auto()

    @property
    def is_held_out(self) -> bool:
        return self in (Basis.HELD_OUT, Basis.SEEN, Basis.PRUNED_BY)

    @property
    def is_unseen(self) -> bool:
        return self in (Basis.HELD_OUT, Basis.FOLDS, Basis.LATER)

    @property
    def is_training(self) -> bool:
        return not (self.is_held_out or self.is_unseen)


class Assessment(Frozen):
    basis: Basis
    figures: Figures
    later_start: float | None = None  # the first time of the later rows, if the tree was tried on those too
    at_random: Figures | None = None  # the better figures that the later rows' have displaced


def _figures_at(tree: TreeStats, ends: Visits) -> Figures:
    return tree.data.examiner.figures(*tree.fitted.predict(ends), tree.fitted.predictions[0])


def is_handful(data: Dataset) -> bool:
    """Tell whether there are too few training rows for cross-validation to mean anything."""
    return (data.training.weight if data.counted else len(data.training)) <= _HANDFUL


def _may_try_later_rows(sandbox: Sandbox) -> bool:
    """Tell whether the tree is also tried on the latest rows. It is not if the user has picked the test rows."""
    is_picked = sandbox.holdout.is_on and not sandbox.holdout.share
    return dataset_of(sandbox).structure.time is not None and not is_picked


def _needs_folds(sandbox: Sandbox) -> bool:
    """Tell whether the assessment has a use for cross-validation."""
    data = dataset_of(sandbox)
    if sandbox.whole_tree.split is None or sandbox.tree_saw_test_rows:
        return False
    if len(data.held_out):
        return sandbox.root.split is not None and (is_pruned(sandbox) or _may_try_later_rows(sandbox))
    return not is_handful(data)


def _marking_cost(sandbox: Sandbox) -> float:
    return tree_stats_of.remaining_cost(sandbox) + _CELLS_PER_ROW * sandbox.table.row_count


def _assessing_cost(sandbox: Sandbox) -> float:
    slow = (path_fit, cross_validation, later_trial) if _needs_folds(sandbox) else ()
    return _marking_cost(sandbox) + sum(each.remaining_cost(sandbox) for each in slow)


def _saw_test_rows(sandbox: Sandbox) -> bool:
    return sandbox.tree_saw_test_rows


@slow_result(depends_on=(tree_stats_of,), cost=_marking_cost, follows_drag=True)
def training_assessment(sandbox: Sandbox, progress: Progress) -> Assessment | None:
    """Return the figures on the training rows, which are what a textbook counts. With no rows there are none."""
    tree = tree_stats_of(sandbox, progress)
    basis = Basis.AS_IN_BOOKS if sandbox.root.split else Basis.NO_TREE
    return Assessment(basis, _figures_at(tree, tree.fitted.ends)) if len(tree.data.training) else None


@slow_result(depends_on=(settings, whole_tree, current_tree, _saw_test_rows), cost=_assessing_cost, follows_drag=True)
def assessment_of(sandbox: Sandbox, progress: Progress) -> Assessment | None:
    """Return the fairest figures that there are for the tree as it stands.

    They are those of the held-out rows, or else of the folds. If the latest rows do clearly worse, theirs are taken.
    """
    tree = tree_stats_of(sandbox, part_of(progress, 0, 0.05))
    if not len(tree.data.training):
        return None
    step, is_right_size = None, False
    if _needs_folds(sandbox):
        folds = cross_validation(sandbox, part_of(progress, 0.05, 0.7))
        step = path_fit(sandbox, part_of(progress, 0.7, 0.75)).step_of(tree)
        is_right_size = step == folds.right_size  # which is chosen on the training rows alone
        if not folds.automatic:  # the folds grew other trees than this one, so they cannot speak for it
            step = None

    if tree.test:
        basis = Basis.HELD_OUT
        if sandbox.tree_saw_test_rows:
            basis = Basis.SEEN
        elif sandbox.root.split and is_pruned(sandbox) and not is_right_size:
            basis = Basis.PRUNED_BY
        assessment = Assessment(basis, _figures_at(tree, tree.test_ends))
    elif step is not None:
        tried = cross_validation(sandbox).errors.predictions(step)
        assessment = Assessment(Basis.FOLDS, tree.data.examiner.figures(*tried, tree.fitted.predictions[0]))
    elif sandbox.root.split is None:
        assessment = Assessment(Basis.NO_TREE, _figures_at(tree, tree.fitted.ends))
    else:
        basis = Basis.FEW_ROWS if is_handful(tree.data) else Basis.BY_HAND
        assessment = Assessment(basis, _figures_at(tree, tree.fitted.ends))

    if step is not None and sandbox.root.split and _may_try_later_rows(sandbox):
        return _against_later_rows(sandbox, tree, assessment, part_of(progress, 0.8, 1))
    return assessment


def _against_later_rows(sandbox: Sandbox, tree: TreeStats, at_random: Assessment, progress: Progress) -> Assessment:
    """Try a tree of the same size on the latest rows, and take its figures if they are clearly worse."""
    if (trial := later_trial(sandbox, progress)) is None:
        return at_random
    tried = trial.errors.predictions(trial.path.step_like(len(tree.leaves)))
    figures = tree.data.examiner.figures(*tried, trial.baseline)
    if figures.is_clearly_worse_than(at_random.figures):
        return Assessment(Basis.LATER, figures, trial.start, at_random.figures)
    return replace(at_random, later_start=trial.start)
