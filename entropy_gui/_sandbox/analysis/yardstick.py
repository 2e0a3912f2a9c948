"""Measure a random forest on the same footing as the tree, to show how much a small tree leaves out."""

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.later_rows import divided_by_time
from entropy_gui._sandbox.analysis.node_data import copies_at, node_data_of
from entropy_gui._sandbox.analysis.shakes import bootstrap_of, forest_of, forest_on, searched_columns
from entropy_gui._sandbox.analysis.slow_result import SlowResult, slow_result
from entropy_gui._sandbox.analysis.trust import Assessment, Basis, assessment_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.forest import Forest
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.unseen.figures import Figures

TREES = 100


class Yardstick(Frozen, eq=False):
    """A yardstick is what a forest reaches on rows that it has not seen."""

    trees: int
    figures: Figures
    bootstrap: Bootstrap


def figures_on(forest: Forest, count: int, data: Dataset, rows: Sample, progress: Progress = unwatched) -> Figures:
    """Mark the vote of a forest's first trees on some rows that none of them has seen."""
    return data.examiner.figures(rows, forest.vote(count, data.values, rows.rows, progress), forest.baseline)


@slow_result(depends_on=(dataset_of,), after=assessment_of)
def _on_unseen_rows(sandbox: Sandbox, progress: Progress) -> Yardstick | None:
    """Test the forest on the held-out rows, or else out of bag, which is a forest's own cross-validation."""
    data, forest = dataset_of(sandbox), forest_of(sandbox)
    if len(data.held_out):
        return Yardstick(TREES, figures_on(forest, TREES, data, data.held_out, progress), forest.bootstrap)
    figures = forest.out_of_bag(TREES, progress).figures
    return None if figures is None else Yardstick(TREES, figures, forest.bootstrap)


@slow_result(depends_on=(dataset_of,), after=assessment_of)
def _on_later_rows(sandbox: Sandbox, progress: Progress) -> Yardstick | None:
    """Grow a forest on the earlier rows, and test it on the later ones."""
    data = dataset_of(sandbox)
    if (parts := divided_by_time(data)) is None:
        return None
    forest = forest_on(data, bootstrap_of(sandbox, parts.earlier), searched_columns(data))
    return Yardstick(TREES, figures_on(forest, TREES, data, parts.later, progress), forest.bootstrap)


def yardstick_for(assessment: Assessment) -> SlowResult[Yardstick | None] | None:
    """Return the slow result that can stand beside a tree's figure, or None if the tree has seen that figure's rows."""
    if assessment.basis.is_training or assessment.basis is Basis.SEEN:
        return None
    return _on_later_rows if assessment.basis is Basis.LATER else _on_unseen_rows


def forest_at_node(sandbox: Sandbox) -> Forest:
    """Return the random forest on the rows of the current node."""
    if not sandbox.path:
        return forest_of(sandbox)
    node = node_data_of(sandbox)
    return forest_on(node.data, bootstrap_of(sandbox, node.sample, copies_at(node)), searched_columns(node.data))
