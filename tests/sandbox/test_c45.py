"""C4.5 gives the leaves that Weka 3.6's J48 gives, and its working names each rule where it decides."""

import numpy as np
import pytest

from entropy_gui import UserError
from entropy_gui._errors import UsageError
from entropy_gui._files import saved
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.walkthrough import walkthrough
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits.presets import PRESETS, grow_as
from entropy_gui._sandbox.edits.pruning_edits import pessimistic_pruner
from entropy_gui._sandbox.state import View
from entropy_gui._sandbox.text.pruning_working import pruning_working
from entropy_gui._sandbox.text.tree_working import tree_working
from entropy_gui._scoring.c45.pruning import Verdict, book_bound, error_bound
from tests.samples import sandbox_of

# Quinlan's weather, with temperature and humidity as numbers.
WEATHER = """outlook,temperature,humidity,windy,play
sunny,85,85,F,no\nsunny,80,90,T,no\novercast,83,86,F,yes\nrainy,70,96,F,yes\nrainy,68,80,F,yes\nrainy,65,70,T,no
overcast,64,65,T,yes\nsunny,72,95,F,no\nsunny,69,70,F,yes\nrainy,75,80,F,yes\nsunny,75,70,T,yes
overcast,72,90,T,yes\novercast,81,75,F,yes\nrainy,71,91,T,no"""
# Witten and Frank's node of the labour contracts.
HEALTH_PLAN = (
    "plan,y\n" + "none,bad\n" * 4 + "none,good\n" * 2 + "half,bad\nhalf,good\n" + "full,bad\n" * 4 + "full,good\n" * 2
)


def by_c45(text):
    return sandbox_of(text, target=text.split("\n")[0].split(",")[-1], algorithm="c45")


def said_at_root(text):
    return " ".join(tree_working(by_c45(text))[0].conclusion)


def test_the_numeric_weather_has_outlook_at_its_root_because_cuts_pay_for_their_search():
    sandbox = by_c45(WEATHER)
    tree = tree_stats_of(sandbox)
    assert (sandbox.root.split.feature, len(tree.leaves), tree.training.accuracy) == (0, 5, 1)
    assert "humidity ≤ 82.5 is out: it gains 0.1518, and choosing among 7 cuts costs 0.2005." in said_at_root(WEATHER)
    assert "temperature ≤ 84 would gain more, but each side must hold 2 rows." in said_at_root(WEATHER)


def test_the_irises_get_five_leaves():
    tree = tree_stats_of(grow_as(EXAMPLES["iris"].open(), PRESETS["c45"])[0])
    assert (len(tree.leaves), tree.training.accuracy) == (5, 0.98)


def test_a_high_ratio_with_a_low_gain_is_passed_over():
    rows = ["x,a,yes"] * 2 + ["z,a,yes"] * 4 + ["z,b,yes", "z,b,no", "z,c,yes", "z,c,no"] * 3 + ["z,d,no"] * 6
    rows += ["z,e,yes", "z,e,no", "z,f,yes", "z,f,no"] * 3
    text = "\n".join(["rare,many,y", *rows])
    assert by_c45(text).whole_tree.split.feature == 1
    assert "rare has a higher ratio, but its gain is below the average" in said_at_root(text)


def test_two_branches_must_hold_two_rows():
    text = "a,b,y\n" + "p,u,yes\n" * 4 + "p,v,no\nq,v,no\n"
    assert "a is out: two branches must each hold 2 rows." in said_at_root(text)


def test_each_side_of_a_cut_holds_a_tenth_of_the_rows_per_class():
    text = "x,y\n" + "".join(f"{i / 2},{'a' if i < 3 else 'b'}\n" for i in range(100))
    assert by_c45(text).whole_tree.split.cuts == (2.25,)


@pytest.mark.parametrize(
    ("errors", "rows", "in_books", "in_j48"), [(2, 6, 0.474, 0.554), (1, 2, 0.719, 0.896), (5, 14, 0.449, 0.483)]
)
def test_the_bounds_are_those_of_the_books_and_of_j48(errors, rows, in_books, in_j48):
    assert (book_bound(errors, rows), error_bound(errors, rows)) == pytest.approx((in_books, in_j48), abs=5e-4)


def test_the_bound_rises_smoothly_from_no_error_to_one():
    assert error_bound(0, 6) == pytest.approx(1 - 0.25 ** (1 / 6))
    assert error_bound(0.5, 6) == pytest.approx((error_bound(0, 6) + error_bound(1, 6)) / 2)


def test_witten_and_franks_node_is_pruned_with_their_figures_beside_ours():
    sandbox = sandbox_of(HEALTH_PLAN, target="y", grow=1, prune="pessimistic")
    ((step,),) = (way.steps for way in pruning_working(sandbox))
    assert sandbox.root.split is None
    assert step.shown.root.split is not None  # the leaves that the figures are about
    in_books = ("The books' rate: 0.449", "(6 × 0.474 + 2 × 0.719 + 6 × 0.474) ÷ 14 = 0.509")
    for figures in ("14 × U(5, 14) = 14 × 0.483", "2 × 0.896", *in_books):
        assert figures in " ".join(step.figures.split())


def test_a_cut_that_wins_shows_the_price_that_it_paid():
    sunny = next(node for node in tree_working(by_c45(WEATHER)) if node.title.endswith("= sunny"))
    assert "humidity ≤ 77.5 (gain 0.9710, less 0.2000 for choosing among 2 cuts, leaves 0.7710;" in sunny.scores


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_a_feature_of_zeros_and_ones_competes_under_its_bare_name(algorithm):
    root = tree_working(sandbox_of("flag,y\n" + "0,no\n1,yes\n" * 3, target="y", algorithm=algorithm))[0]
    assert "flag (" in root.scores
    assert "0.5" not in root.scores + root.conclusion_text


def noisy(seed):
    random = np.random.default_rng(seed)
    cells = random.integers(0, 3, (120, 7))
    classes = (cells[:, 0] + cells[:, 1] + random.normal(0, 1.2, 120)) > 2
    rows = [
        [*("" if random.random() < 0.05 else "pq"[min(cell, 1)] for cell in row), str(y)]
        for row, y in zip(cells, classes, strict=True)
    ]
    return "a,b,c,d,e,f,g,y\n" + "\n".join(map(",".join, rows))


def test_a_raised_branch_is_counted_saved_and_worked(tmp_path):
    grown = (by_c45(noisy(seed)) for seed in range(40))
    sandbox = next(each for each in grown if not each.root.is_pruned_from(each.whole_tree))
    assert Verdict.RAISE in [decision.verdict for decision in pessimistic_pruner(sandbox).decisions]
    assert tree_stats_of(sandbox).sums == pytest.approx(tree_stats_of(replace(sandbox, unpruned=None)).sums)
    saved.save(tmp_path / "a.entropy", sandbox, View())
    opened = saved.load(tmp_path / "a.entropy")[0]
    assert (opened.root, opened.unpruned, opened.pruned_by_bounds) == (sandbox.root, sandbox.unpruned, True)
    assert any("takes the node's place" in step.say() for step in walkthrough(opened, str).steps)


def test_a_number_is_refused_as_the_target():
    for options in ({"algorithm": "c45"}, {"grow": 1, "prune": "pessimistic"}):
        with pytest.raises(UserError, match="needs a target of classes"):
            sandbox_of("x,y\n1,10\n2,12\n3,30\n4,32\n", target="y", score="variance", **options)


@pytest.mark.parametrize("options", [{"algorithm": "cart", "score": "gain"}, {"algorithm": "id3", "binary": True}])
def test_an_algorithm_refuses_a_setting_that_it_would_ignore(options):
    with pytest.raises(UsageError, match="its own score"):
        Request(**options)
