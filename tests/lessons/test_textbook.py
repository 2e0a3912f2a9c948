"""The figures that the textbooks print, got from the built-in examples."""

import pytest

from entropy_gui._frozen import replace
from entropy_gui._i18n import set_language
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.quantities import Quantities, StepScene
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.lab.bags import lab_figures
from entropy_gui._sandbox.state import Lab
from entropy_gui._sandbox.text.trace import trace, values_of
from entropy_gui._sandbox.text.working import working

ENTROPIES = {
    (100, 0): 0, (50, 50): 1, (4, 6): 0.9710, (2, 1): 0.9183, (5, 2): 0.8631, (4, 1): 0.7219, (6, 1): 0.5917,
    (1, 9): 0.4690, (8, 1, 1): 0.9219, (5, 15, 80): 0.8842, (1, 1, 1): 1.5850,
}  # fmt: skip
FIGURES = {
    "ten-marks": {"before": 1, "gain(3.5)": 0.3958, "gain(6.5)": 0, "gain(8.5)": 0.2365, "after(3.5) / 0.7": 0.8631},
    "weights": {"gain(2.5)": 0.4200, "gain(4.5)": 0.3219, "plain_mean(4.5) < plain_mean(2.5)": 1},
    "run": {"gain(4.5)": 0.6100, "best_gain": 1},
    "greedy": {"gain(2.5, 4.5)": 0.3060},
    "tennis": {"before": 0.9403},
    "temperatures": {"gain(54)": 0.4591, "gain(85)": 0.1909, "cut": 54},
    "watermelon": {"before": 0.9975},
    "tennis-days": {"feature_ratio('Day')": 0.2470, "feature_ratio('Outlook')": 0.1564},
    "iris": {"gain(2.45, 4.75)": 1.3565},
}
GAINS = {
    "tennis": {"Outlook": 0.2467, "Humidity": 0.1518, "Wind": 0.0481, "Temperature": 0.0292},
    "tennis-days": {"Day": 0.9403},
    "watermelon": {
        "Texture": 0.3806, "Navel": 0.2892, "Stem": 0.1427, "Sound": 0.1408, "Colour": 0.1081, "Touch": 0.0060,
        "Density": 0.2624, "Sugar": 0.3493,
    },
    "watermelon-blanks": {"Colour": 0.2520, "Texture": 0.4236},
    "loans": {"Age": 0.0830, "Has a job": 0.3237, "Owns a house": 0.4200, "Credit": 0.3630},
    "restaurant": {"Patrons": 0.5409, "Type": 0},
    "xor": {"Switch A": 0, "Switch B": 0},
    "iris": {"Petal length": 0.9183},
}  # fmt: skip


def grown(name):
    sandbox = tree_edits.grow(EXAMPLES[name].open(), 9)[0]
    return tree_stats_of(sandbox)


def test_entropies_of_bags():
    assert {counts: round(lab_figures(Lab(counts)).entropy, 4) for counts in ENTROPIES} == ENTROPIES


def test_log_loss_and_the_relatives():
    lab = Lab((1, 0), prediction=(0.9, 0.1))
    assert [round(lab_figures(replace(lab, nats=nats)).log_loss, 4) for nats in (True, False)] == [0.1054, 0.1520]
    both = lab_figures(replace(lab, counts=(1, 1)))
    assert (both.cross_entropy, both.divergence, both.reverse_divergence) == pytest.approx(
        (1.7370, 0.7370, 0.5310), abs=5e-5
    )
    assert lab_figures(lab).reverse_divergence == float("inf")


@pytest.mark.parametrize("name", sorted(FIGURES.keys() | GAINS.keys()))
def test_the_examples_give_the_printed_figures(name):
    expected = FIGURES.get(name, {}) | {f"feature_gain({f!r})": gain for f, gain in GAINS.get(name, {}).items()}
    asked = Quantities(StepScene(EXAMPLES[name].open()))
    assert {formula: round(asked.value(formula), 4) for formula in expected} == expected


def test_the_watermelons_read_as_in_the_chinese_book():
    set_language("zh")
    analysis = Analysis(EXAMPLES["watermelon"].open())
    ranking = ranking_of(analysis.sandbox)
    cuts = {analysis.data.name_of(w.feature): analysis.data.cut_text(w.feature, w.cut) for w in ranking if w.cut}
    assert (analysis.column.name, cuts) == ("纹理", {"密度": "0.3815", "含糖率": "0.126"})
    colour = Analysis(cut_edits.show_feature(EXAMPLES["watermelon-blanks"].open(), 0))
    assert working(colour)[-1].formula == "14/17 × (0.9852 − 0.6793)"


def test_mdl_cuts_iris_twice():
    sandbox, remark = cut_edits.cut_by_mdl(EXAMPLES["iris"].open())
    assert Analysis(sandbox).cuts == pytest.approx((2.45, 4.75))
    assert "describing it costs" in remark


def test_the_tennis_tree_and_day_ten():
    tree = grown("tennis")
    way = trace(tree, values_of(tree, 9))
    assert (len(tree.leaves), tree.depth, tree.impurity_left) == (5, 2, 0)
    assert tree.data.conditions_text(tree.conditions(tree.flat.number(*way.ends))) == "Outlook = Rainy and Wind = Weak"
    assert way.steps[-1] == "Its leaf says Yes."


def test_xor_needs_two_levels_of_zero_gain():
    tree = grown("xor")
    assert (tree.depth, tree.training.accuracy) == (2, 1)


def test_what_the_captions_claim():
    assert "None" in EXAMPLES["restaurant"].open().table.columns[4].labels
    assert grown("loans").features == [1, 2]
    assert Analysis(EXAMPLES["greedy"].open()).best.cut not in (2.5, 4.5)
    churn = Analysis(EXAMPLES["churn"].open())
    assert churn.data.name_of(ranking_of(churn.sandbox)[-1].feature) == "Shoe size"
    melons = tree_edits.enter(tree_edits.split_here(EXAMPLES["watermelon-2"].open()), (1,))
    assert [round(each.value, 4) for each in ranking_of(melons)[:3]] == [0.4581] * 3
