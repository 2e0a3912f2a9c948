"""Pouring the table through the tree."""

from collections import Counter

import pytest

from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis.pouring import marks_to_pour
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits.tree_edits import grow
from entropy_gui._ui.views.tree.interaction import canvas


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(canvas, "_POURING", 1500)


def entropies(ui):
    return sorted(text for text in ui.texts(ui.stage) if text.startswith("H = "))


@pytest.mark.parametrize("keys", [(), ("F5",)])
def test_one_key_pours_and_each_baskets_entropy_appears(ui, keys):
    ui.window.documents.open_example(EXAMPLES["tennis"])
    ui.keys("S", *keys, "D")
    ui.qtbot.waitUntil(lambda: entropies(ui) == ["H = 0.0000", "H = 0.9710", "H = 0.9710"], timeout=20_000)
    assert (ui.session.view.poured, ui.shows("A random")) == (True, False)
    ui.keys("D")
    assert not ui.session.view.poured


def test_a_large_table_pours_a_sample_and_says_so(ui):
    ui.window.documents.open_example(EXAMPLES["churn"])
    ui.keys("G", "G", "G", "G", "G", "2", "D")
    assert ui.shows("A random 150 of the 2,000 rows")
    assert ui.stage.figure.size.width() <= ui.stage.logical.width()


@pytest.mark.parametrize("name", ["tennis", "watermelon-blanks", "regression", "watermelon-pruning"])
def test_every_row_of_a_small_table_ends_where_the_tree_counts_it(name):
    tree = tree_stats_of(grow(EXAMPLES[name].open(), 2)[0])
    poured, weights = marks_to_pour(tree), Counter()
    for node, weight in zip(poured.nodes, poured.weights, strict=True):
        weights[node] += weight
    assert not poured.is_sample
    assert [weights[leaf] for leaf in tree.leaves] == pytest.approx(tree.weights[tree.leaves])
