import re

import pytest

from entropy_gui._files.export.worked.parts import as_text
from entropy_gui._files.export.worked.sheet import sheet
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits import cut_edits, pruning_edits, tree_edits
from entropy_gui._sandbox.edits.practice_table import practice_table
from entropy_gui._sandbox.edits.presets import PRESETS, grow_as
from entropy_gui._sandbox.edits.setting_edits import set_blanks, set_limits
from entropy_gui._sandbox.state import Limits
from entropy_gui._sandbox.text.pruning_working import pruning_working
from entropy_gui._sandbox.text.tree_working import MAX_NODES, abridged_text, tree_working
from entropy_gui._scoring.measures.scorer import Blanks
from tests.samples import sandbox_of


def grown(example, preset="id3"):
    return grow_as(EXAMPLES[example].open(), PRESETS[preset])[0]


def conclusions(sandbox):
    return [" ".join(node.conclusion) for node in tree_working(sandbox)]


def test_play_tennis_is_worked_node_by_node():
    root, *below = nodes = tree_working(grown("tennis"))
    assert (len(nodes), root.impurity.result) == (8, "0.9403")
    assert [feature.steps[-1].result for feature in root.features] == ["0.2467", "0.0292", "0.1518", "0.0481"]
    assert root.conclusion == ("The largest wins, and that is Outlook: information gain 0.2467.",)
    sunny = next(node for node in below if node.title.endswith(": Outlook = Sunny"))
    assert sunny.rows == "Rows 1, 2, 8, 9, 11: No 3, Yes 2."
    assert sum("All rows here agree" in node.conclusion[0] for node in below) == 5


def test_ties_and_the_empty_leaf_of_the_watermelons_are_named():
    said = conclusions(grown("watermelon-2"))
    assert any(re.match(r"\w+, \w+, \w+ tie: information gain 0\.4581\. The first column", each) for each in said)
    assert sum("that leaf is empty" in each for each in said) == 1


def test_cart_leads_with_the_gini_index_of_each_value_against_the_rest():
    root = tree_working(grown("loans", "cart"))[0]
    figures = [re.findall(r"0\.\d{4}", feature.candidates or feature.heading) for feature in root.features]
    assert list(map(sorted, figures)) == [
        ["0.4400", "0.4400", "0.4800"],
        ["0.3200"],
        ["0.2667"],
        ["0.3200", "0.3636", "0.4741"],
    ]
    assert re.fullmatch(r"The smallest wins, and that is .*: Gini index 0\.2667\.", root.conclusion[0])
    assert all(feature.steps[-1].final and "Gini index" in feature.steps[-1].caption for feature in root.features)


def test_a_regression_tree_lists_the_squared_error_of_every_cut():
    (feature,) = tree_working(grown("regression", "cart"))[0].features
    errors = [float(each) for each in re.findall(r"→ ([\d.]+\d)", feature.candidates)]
    assert errors == pytest.approx([22.648, 17.702, 12.193, 7.379, 3.359, 5.074, 10.052, 15.178, 21.328], abs=1e-3)


def test_shared_blanks_are_followed_with_their_weights():
    sandbox = tree_edits.grow(set_blanks(EXAMPLES["watermelon-blanks"].open(), Blanks.SHARE), 1)[0]
    root, *leaves = tree_working(sandbox)
    assert sorted(re.findall(r"\d/15", root.conclusion[1])) == ["3/15", "5/15", "7/15"]
    assert any("8 (× 0.2), 10 (× 0.2)" in leaf.rows for leaf in leaves)


def test_every_reason_for_a_leaf_is_told():
    table = sandbox_of("a,b,y\n" + "p,u,yes\np,u,no\nq,u,no\nq,u,no\nq,v,yes\n", target="y")
    assert "No feature tells these rows apart. The classes tie" in " ".join(conclusions(tree_edits.grow(table, 5)[0]))
    assert "The tree stops here, though" in " ".join(conclusions(tree_edits.grow(table, 1)[0]))
    assert "below the minimum leaf size" in " ".join(conclusions(tree_edits.grow(set_limits(table, Limits(2)), 5)[0]))


def test_a_split_made_by_hand_is_not_passed_off_as_the_best():
    sandbox = EXAMPLES["tennis"].open()
    wind = next(i for i, column in enumerate(sandbox.table.columns) if column.name == "Wind")
    said = conclusions(tree_edits.split_here(cut_edits.show_feature(sandbox, wind)))[0]
    assert said.endswith("This tree was split otherwise here, on Wind: information gain 0.0481.")


@pytest.mark.parametrize(
    ("before_growing", "title", "right"),
    [
        (True, "Pre-pruning", ["3", "5", "5", "4", "5", "5"]),
        (False, "Post-pruning", ["4", "3", "4", "4", "5", "4", "5", "5", "3", "5"]),
    ],
)
def test_each_pruning_decision_is_found_again_from_the_two_trees(before_growing, title, right):
    whole = tree_edits.grow(EXAMPLES["watermelon-pruning"].open(), 9)[0]
    decisions = pruning_edits.held_out_decisions(whole, before_growing)
    (way,) = pruning_working(pruning_edits.prune_as_decided(whole, decisions, before_growing))
    assert (way.title, re.findall(r"(\d) of 7", " ".join(step.figures for step in way.steps))) == (title, right)


def test_pruning_by_size_and_by_hand_are_told_apart():
    whole = grown("iris", "cart")
    assert pruning_working(whole) == []
    assert [way.title for way in pruning_working(pruning_edits.prune_to_step(whole, 2))] == ["Cost-complexity pruning"]
    assert [way.title for way in pruning_working(tree_edits.prune(whole, (1, 0)))] == ["Pruning"]


def test_a_large_tree_is_abridged_and_says_so():
    sandbox = grown("churn")
    assert len(tree_working(sandbox)) <= MAX_NODES
    assert abridged_text(sandbox) in as_text(sheet(sandbox, with_answers=True))
    assert abridged_text(sandbox).startswith("Abridged")
    assert abridged_text(grown("tennis")) == ""


@pytest.mark.parametrize("example", ["tennis", "temperatures", "watermelon", "watermelon-pruning", "regression"])
@pytest.mark.parametrize("depth", [0, 9])
def test_an_exercise_has_the_table_and_the_questions_of_its_key_and_no_answer(example, depth):
    sandbox = tree_edits.grow(EXAMPLES[example].open(), depth)[0]
    exercise, key = (as_text(sheet(sandbox, answers)).splitlines() for answers in (False, True))
    assert set(exercise[1:]) <= set(key)
    questions = " ".join(line for line in exercise if re.match(r"\d\. ", line))
    names = [sandbox.table.columns[i].name for i in tree_stats_of(tree_edits.grow(sandbox, 1)[0]).features]
    assert not re.search(r"\d\.\d|≤|" + rf"\b{names[0]}\b", questions)
    assert exercise[0] == f"Exercise: {sandbox.table.name}"
    assert sum(bool(re.match(r"\d+  ", line)) for line in exercise) == sandbox.table.row_count


def test_a_seed_deals_a_variant_that_is_as_hard_as_the_others():
    tables = [practice_table(seed) for seed in range(12)]
    assert len({as_text(sheet(table, False)) for table in tables}) == 12
    for table in tables:
        tree = tree_stats_of(tree_edits.grow(table, 9)[0])
        assert (tree.depth, tree.training.accuracy) == (2, 1)
    asked = Request(seed=7, content="exercise")
    exercise, key = (set_up(request).sandbox for request in (asked, replace(asked, content="working")))
    assert set(as_text(sheet(exercise, False)).splitlines()[1:]) <= set(as_text(sheet(key, True)).splitlines())


def test_id3_shares_blanks_out_where_the_table_does_as_zhou_works_it():
    root = tree_working(grow_as(EXAMPLES["watermelon-blanks"].open(), PRESETS["id3"])[0])[0]
    assert root.rows.startswith("Rows 1–17:")
    assert "(0.4236)" in root.scores
    assert all(share in " ".join(root.conclusion) for share in ("7/15", "5/15", "3/15"))
