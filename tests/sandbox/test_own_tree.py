"""The tree that Right size grows by itself, on tables whose truth is known."""

import math

import numpy as np
import pytest

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_size import cross_validation, priced_features, pruning_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.analysis.trust import Basis, assessment_of
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.edits import tree_edits
from entropy_gui._sandbox.edits.pruning_edits import grow_afresh, regrow_within, resize, right_size
from entropy_gui._sandbox.edits.setting_edits import hold_out, set_blanks
from entropy_gui._sandbox.state import Holdout, Limits
from entropy_gui._sandbox.text.rules import rules
from entropy_gui._sandbox.text.tree_working import node_working
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees import right_size as recipe_module
from entropy_gui._scoring.trees.tree import Cuts, Node
from tests.naive_tree import Rules
from tests.samples import sandbox_of


def opened(chance, rows=600, seed=0, blanks_in_a=0.0, postcodes=0, **options):
    """Open a table of the numbers a, b and c, where `chance` gives each row's chance of a yes from them."""
    random = np.random.default_rng(seed)
    a, b, c = random.random((3, rows)).round(4)
    events = random.random(rows) < chance(a, b, c)
    columns = {"a": np.where(random.random(rows) < blanks_in_a, "", a.astype(str)), "b": b, "c": c}
    if postcodes:
        columns["area"] = [f"P{code}" for code in random.integers(postcodes, size=rows)]
    columns["y"] = np.where(events, "yes", "no")
    lines = [",".join(columns), *(",".join(map(str, cells)) for cells in zip(*columns.values(), strict=True))]
    return sandbox_of("\n".join(lines), target="y", **options)


def step(a, _b, _c):
    return np.where(a > 0.5, 0.85, 0.15)


def two_steps(a, b, _c):
    return np.where((a > 0.5) & (b > 0.3), 0.9, 0.1)


def leaves(sandbox):
    return len(tree_stats_of(sandbox).leaves)


def features(sandbox):
    return tree_stats_of(sandbox).features


def test_noise_is_seldom_split():
    sizes = [leaves(opened(lambda *_: 0.5, rows, seed, prune="auto")) for rows in (80, 800) for seed in range(10)]
    assert sum(size > 1 for size in sizes) <= 1


@pytest.mark.parametrize("seed", range(6))
def test_a_twentyfold_risk_in_a_rare_class_is_kept(seed):
    split = opened(lambda a, *_: np.where(a > 0.95, 0.1, 0.005), 4000, seed, prune="auto").root.split
    assert (split.feature, split.cuts[0]) == (0, pytest.approx(0.95, abs=0.02))


@pytest.mark.parametrize("seed", range(6))
def test_xor_is_found_and_drawn_with_few_leaves(seed):
    sized = opened(lambda _a, b, c: np.where((b > 0.5) ^ (c > 0.5), 0.9, 0.1), seed=seed, prune="auto")
    assert (features(sized), leaves(sized) <= 6) == ([1, 2], True)
    assert assessment_of(sized).figures.value > 0.83


@pytest.mark.parametrize("score", ["gain", "ratio", "gini", "error"])
def test_a_column_of_noise_with_many_values_does_not_cost_the_tree(score):
    sized = opened(lambda a, *_: np.where(a > 0.5, 0.7, 0.3), postcodes=70, score=score, group="none", prune="auto")
    assert (features(sized), leaves(sized)) == ([0], 2)


def test_it_goes_as_deep_as_the_truth_does():
    text = "x,y\n" + "".join(f"{x / 7},{'ab'[int(math.log(x, 1.4)) % 2]}\n" for x in range(30, 3000))
    sized = sandbox_of(text, target="y", prune="auto")
    assert (tree_stats_of(sized).training.accuracy, leaves(sized)) == (1, 14)


def test_a_long_table_is_tried_in_fewer_folds_and_keeps_few_leaves(monkeypatch):
    monkeypatch.setattr(recipe_module, "_ENOUGH_ROWS", 2_000)
    monkeypatch.setattr(recipe_module, "_ENOUGH_RARE_ROWS", 200)
    common, rare = (opened(lambda a, *_, top=top: a * top, 5_000, prune="auto") for top in (1, 0.06))
    assert [cross_validation(each).folds_tried for each in (common, rare)] == [2, 5]
    assert len(cross_validation(common).errors.predictions(0)[0]) == 2_000
    assert 3 <= leaves(common) <= 10


def test_the_evidence_and_the_prices_are_those_of_the_formulas():
    sandbox = opened(step, 60, blanks_in_a=0.2, postcodes=6, group="none")
    data = tree_stats_of(sandbox).data
    numbers = [[None if math.isnan(x) else x for x in data.values(i).tolist()] for i in range(3)]
    rows = [(cells, y, 1) for *cells, y in zip(*numbers, map(str, data.values(3)), data.outcomes.tolist(), strict=True)]
    naive = Rules(blanks="join", least=2, two_way=True)
    gains = [max(score for score, *_split in naive.splits(rows, feature)) for feature in range(4)]
    priced = sorted(priced_features(sandbox), key=lambda each: each.feature)
    assert [each.evidence for each in priced] == pytest.approx([60 * gain * math.log(2) for gain in gains])
    assert [each.price for each in priced] == pytest.approx([math.log(30)] * 3 + [0.7 * 4])


def test_blanks_join_a_branch_on_the_strip_and_in_the_rules_without_changing_the_setting():
    sized = opened(step, blanks_in_a=0.1, prune="auto")
    strip, tree = Analysis(replace(sized, feature=0)), tree_stats_of(sized)
    assert (sized.blanks, tree.has_staying_rows.any()) == (Blanks.STAY, False)
    assert (strip.is_branching, strip.at_best, strip.scored.sizes.sum()) == (True, True, 600)
    assert strip.block_text(sized.root.split.blanks_join).endswith("or blank")
    assert "or blank), then" in "".join(rules(tree_stats_of(resize(sized, -1))))
    assert tree_edits.grow(tree_edits.prune(sized, ()), 1)[0].root.split.blanks_join is None
    assert tree_stats_of(set_blanks(sized, Blanks.STAY)).has_staying_rows.any()


def test_cuts_that_take_every_row_need_no_fallback_rules():
    lines = rules(tree_stats_of(opened(two_steps, blanks_in_a=0.1, prune="auto")))
    assert [line for line in lines if line.startswith("Otherwise")] == lines[-1:]


def test_a_rule_that_the_user_has_set_holds():
    assert tree_stats_of(opened(step, blanks_in_a=0.1, blanks=Blanks.STAY, prune="auto")).has_staying_rows.any()
    assert opened(step, blanks_in_a=0.1, blanks=Blanks.OWN, prune="auto").root.split.blanks
    sized = opened(two_steps, prune="auto")
    coarse = regrow_within(sized, Limits(least=150))[0]
    assert tree_stats_of(coarse).weights.min() >= 150 > tree_stats_of(sized).weights.min()
    assert coarse.root.is_from_right_size


def test_splits_made_by_hand_are_kept_and_grown_beneath_however_useless():
    by_hand = opened(step).with_root(Node().with_split(Cuts(2, (0.3, 0.6))))
    sized, remark = right_size(by_hand)
    assert (sized.root.split, [child.split.feature for child in sized.root.children]) == (by_hand.root.split, [0] * 3)
    assert remark == "Your splits are kept, and the tree now has 6 leaves."
    assert assessment_of(sized).basis is Basis.BY_HAND
    assert right_size(sized)[0].root == sized.root
    assert leaves(right_size(opened(lambda *_: 0.5).with_root(by_hand.root))[0]) == 3


def test_a_first_split_made_by_hand_at_the_best_cut_is_grown_beneath_too():
    assert features(right_size(tree_edits.split_here(opened(two_steps)))[0]) == [0, 1]


@pytest.mark.parametrize("grown_first", [{}, {"grow": 8}])
def test_growing_afresh_gives_the_right_size_again(grown_first):
    late = hold_out(opened(two_steps, prune="auto", **grown_first), Holdout(0.3))
    fresh = grow_afresh(late)[0]
    assert (late.tree_saw_test_rows, assessment_of(fresh).basis) == (True, Basis.HELD_OUT)
    assert 3 <= leaves(fresh) <= 4


@pytest.mark.parametrize("options", [{}, {"target": "b", "score": "variance"}])
def test_the_size_that_is_remembered_is_the_one_that_is_found_again(options):
    table = opened(two_steps, blanks_in_a=0.1).table
    text = "\n".join(",".join(map(str, row)) for row in zip(*(c.values.tolist() for c in table.columns), strict=True))
    sized = sandbox_of("a,b,c,y\n" + text.replace("nan", ""), **{"target": "y", "prune": "auto"} | options)
    assert cross_validation.is_ready(sized)
    reopened = replace(sized, cache=Cache())
    found = cross_validation(reopened)
    assert (found.automatic, pruning_path(reopened).sizes[found.right_size]) == (True, leaves(sized))
    assert found.errors.errors == pytest.approx(cross_validation(sized).errors.errors)


def test_the_working_explains_the_choice_by_evidence_and_price():
    sized = opened(step, 200, postcodes=40, group="none", score="ratio", prune="auto")
    worked = node_working(sized, (), 1)
    evidence, price = worked.features[0].steps[-2:]
    gain = Analysis(replace(sized, score="gain", feature=0)).scored.value
    assert (evidence.formula, evidence.result) == (f"200 × {gain:.4f} × ln 2", f"{200 * gain * math.log(2):.2f}")
    assert (price.formula, price.result) == ("ln 30", "3.40")
    assert worked.scores.startswith(f"By evidence less price: a ({evidence.result} − 3.40 = ")
    assert "a has the most evidence left, and is split in two." in worked.conclusion
