"""Work out what the findings rest on: the whole table without its possible leaks, and a tree of the right size."""

from collections.abc import Mapping

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.chance import Chance, chance_of
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.pairs import Pairs, pairs_of
from entropy_gui._sandbox.analysis.shakes import forest_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.analysis.trust import Assessment, assessment_of
from entropy_gui._sandbox.analysis.yardstick import TREES, Yardstick, yardstick_for
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.edits.pruning_edits import right_size
from entropy_gui._sandbox.edits.table_edits import with_column
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.forest.importance import Importance, importances
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._scoring.trees.tree import Node

_MOST_NAMES = 40


class Survey(Frozen):
    sandbox: Sandbox  # at the root, with no tree
    chances: Mapping[int, Chance]
    telling_blanks: list[int]  # each list has features, best first
    leaks: list[int]
    beating: list[int]
    not_beating: list[int]
    pairs: Pairs
    sized: Sandbox  # with the tree
    tree: TreeStats
    unseen: Assessment | None  # None where no split is kept
    yardstick: Yardstick | None  # a forest, tested as the tree is
    importances: Mapping[int, Importance]  # empty if no column beats chance


def names_text(data: Dataset, features: list[int], most: int = _MOST_NAMES) -> str:
    names, more = _(", ").join(map(data.name_of, features[:most])), len(features) - most
    return f"{names} {_('… and {n} more', n=more)}" if more > 0 else names


def survey_of(sandbox: Sandbox, progress: Progress) -> Survey:
    # A cache of its own, or the window would lose its tree and ranking to those of the page.
    whole = replace(sandbox, root=Node(), unpruned=None, path=(), hidden=False, held_out_late=False, cache=Cache())
    chances = chance_of(whole, part_of(progress, 0, 0.15))
    if telling := [score.feature for score in ranking_of(whole) if chances[score.feature].telling_blanks]:
        whole = replace(whole, blanks=Blanks.OWN)
        chances = chance_of(whole, part_of(progress, 0.15, 0.3))
    ranked = [feature for feature in explains_of(whole) if not dataset_of(whole).is_identifier(feature)]
    leaks = [feature for feature in ranked if chances[feature].leak]
    beating = [feature for feature in ranked if chances[feature].beats_chance and feature not in leaks]
    not_beating = [feature for feature in ranked if not chances[feature].beats_chance]

    sized, pairs = whole, Pairs()
    if beating or not_beating:
        table = whole.table
        for feature in set(dataset_of(whole).features) - {*beating, *not_beating} if leaks else ():
            table = with_column(table, feature, replace(table.columns[feature], ignored=True))
        fair = replace(whole, table=table, feature=[*beating, *not_beating][0])
        pairs = pairs_of(fair, part_of(progress, 0.3, 0.45))
        # Right size has its own way with blanks, and the page must show the tree that the window would.
        sized = right_size(replace(fair, blanks=sandbox.blanks), part_of(progress, 0.45, 0.6))[0]
    tree, unseen = tree_stats_of(sized), assessment_of(sized) if sized.root.split else None
    if unseen and not unseen.basis.is_unseen:  # too few rows for a fair figure
        unseen = None
    measure_forest = yardstick_for(unseen) if unseen else None
    yardstick = measure_forest(sized, part_of(progress, 0.6, 0.9)) if measure_forest else None
    important = importances(forest_of(sized), TREES, part_of(progress, 0.9, 1)) if beating else {}
    return Survey(
        whole, chances, telling, leaks, beating, not_beating, pairs, sized, tree, unseen, yardstick, important
    )
