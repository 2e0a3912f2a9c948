"""Shake the Columns view: find how much a forest relies on each column, first roughly and then in full."""

from collections.abc import Iterator, Mapping

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.yardstick import TREES, forest_at_node
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.importance import Importance, importances
from entropy_gui._scoring.progress import Progress, part_of, unwatched

_FIRST_TREES = 20  # fewer would give shares that are mostly luck


class ShakenColumns(Frozen, eq=False):
    bootstrap: Bootstrap
    trees: int
    importances: Mapping[int, Importance] | None  # None before the first trees

    @property
    def is_complete(self) -> bool:
        return self.trees == TREES


def shaken_columns(sandbox: Sandbox, progress: Progress = unwatched) -> Iterator[ShakenColumns]:
    """Yield the importances at the current node as the forest grows."""
    forest = forest_at_node(sandbox)
    yield ShakenColumns(forest.bootstrap, 0, None)
    for count in (_FIRST_TREES, TREES) if len(forest) < TREES else (TREES,):
        yield ShakenColumns(forest.bootstrap, count, importances(forest, count, part_of(progress, 0, count / TREES)))
