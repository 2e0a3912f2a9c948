"""A slow result is worked out again when what it depends on changes, and only then."""

from dataclasses import dataclass

import pytest

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.node_data import node_data_of, ranking_of
from entropy_gui._sandbox.analysis.pairs import pairs_of
from entropy_gui._sandbox.analysis.tree_size import cross_validation, path_fit, pruning_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of, whole_tree_stats
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.edits.tree_edits import grow
from entropy_gui._sandbox.state import Holdout, Limits, Sandbox
from entropy_gui._scoring.measures.scorer import Blanks

AT_NODE = {node_data_of, ranking_of, chance_of, pairs_of}
OF_TREE = {whole_tree_stats, tree_stats_of, pruning_path, path_fit, cross_validation}
SEARCHES = {ranking_of, chance_of, pairs_of, cross_validation}
ALL = AT_NODE | OF_TREE


@dataclass(frozen=True)
class SandboxWithNewSetting(Sandbox):
    new_setting: int = 0


@pytest.fixture
def worked_out():
    sandbox = SandboxWithNewSetting(**vars(grow(opening_strip(), 3)[0]))
    for result in ALL:
        result(sandbox)
    return sandbox


def stale(sandbox):
    return {result for result in ALL if not result.is_ready(sandbox)}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"hidden": True, "selected": 1, "held_out_late": True}, set()),
        ({"limits": Limits(monotone=True)}, set()),
        ({"limits": Limits(two_way=True)}, SEARCHES),
        ({"score": "ratio"}, SEARCHES),
        ({"score": "gini"}, ALL),
        ({"blanks": Blanks.OWN}, ALL - {node_data_of}),
        ({"holdout": Holdout(seed=2)}, ALL),
        ({"path": (0,)}, AT_NODE),
        ({"new_setting": 1}, ALL),
    ],
)
def test_a_change_invalidates_the_results_that_depend_on_it_and_no_others(worked_out, change, expected):
    assert stale(replace(worked_out, **change)) == expected


def test_pruning_needs_no_row_to_be_routed_again(worked_out):
    pruned = prune_to_step(worked_out, 1)
    assert stale(pruned) == {tree_stats_of}
    assert tree_stats_of.remaining_cost(pruned) == 0
    assert tree_stats_of.remaining_cost(replace(pruned, score="gini")) > 0


def test_the_cache_keeps_the_values_that_were_used_last():
    cache, made = Cache(), []
    for key in "abacab":
        cache.get("letters", 2, key, lambda key=key: made.append(key))
    assert made == list("abcb")
