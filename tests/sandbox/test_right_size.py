import numpy as np
import pytest

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.analysis.trust import Basis
from entropy_gui._sandbox.analysis.trust import assessment_of as assessed
from entropy_gui._sandbox.edits import pruning_edits, tree_edits
from entropy_gui._sandbox.edits.setting_edits import hold_out
from entropy_gui._sandbox.state import Holdout, Limits
from entropy_gui._sandbox.text import trust
from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from entropy_gui._scoring.trees.tree import Cuts, Node
from tests.samples import sandbox_of


def table(seed, size, chance):
    """`chance` gives each row's chance of a yes from its first feature. Two more are noise."""
    random = np.random.default_rng(seed)
    cells = random.random((size, 3)).round(3)
    events = random.random(size) < chance(cells[:, 0])
    return "x,u,v,y\n" + "".join(
        f"{a},{b},{c},{'yes' if y else 'no'}\n" for (a, b, c), y in zip(cells, events, strict=True)
    )


STEP = table(0, 400, lambda x: np.where(x > 0.5, 0.8, 0.2))


@pytest.mark.parametrize("seed", range(5))
def test_noise_is_left_unsplit(seed):
    grown = sandbox_of(table(seed, 200, lambda x: 0.5), target="y", grow=30)
    sized, remark = pruning_edits.right_size(grown)
    assert (sized.root.split, remark.startswith("No split survives")) == (None, True)
    assert tree_stats_of(grown).training.accuracy > 0.9 > 0.62 > assessed(grown).figures.value


@pytest.mark.parametrize("seed", range(5))
def test_a_twentyfold_risk_in_a_rare_class_is_kept(seed):
    text = table(seed, 4000, lambda x: np.where(x > 0.95, 0.1, 0.005))
    split = sandbox_of(text, target="y", grow=6, prune="auto").root.split
    assert (split.feature, split.cuts[0]) == (0, pytest.approx(0.95, abs=0.02))


def test_the_folds_speak_only_for_a_grown_tree_or_one_on_its_path():
    grown = sandbox_of(STEP, target="y", grow=4)
    sized = pruning_edits.right_size(grown)[0]
    by_hand = grown.with_root(Node().with_split(Cuts(0, (0.4,))))
    off_the_path = tree_edits.prune(grown, (0,))
    bases = [assessed(each).basis for each in (grown, sized, by_hand, off_the_path)]
    assert bases == [Basis.FOLDS, Basis.FOLDS, Basis.BY_HAND, Basis.BY_HAND]
    assert "not by this one" in pruning_edits.prune_to_right_size(by_hand)[1]


def test_held_out_rows_are_fair_until_they_have_had_a_say():
    grown = sandbox_of(STEP, target="y", grow=5, holdout="0.3")
    by_eye = pruning_edits.resize(grown, -1)
    late = hold_out(grown, Holdout(0.5))
    bases = [assessed(each).basis for each in (grown, pruning_edits.right_size(grown)[0], by_eye, late)]
    assert bases == [Basis.HELD_OUT, Basis.HELD_OUT, Basis.PRUNED_BY, Basis.SEEN]


def test_a_measured_target_misses_by_so_much_in_its_own_unit():
    sandbox = sandbox_of("x,y\n1,10\n2,12\n3,30\n4,32\n", target="y", score="variance", grow=1)
    tree, assessment = tree_stats_of(sandbox), assessed(sandbox)
    assert trust.figure_text(tree.data, assessment.figures.value) == "1"
    assert trust.baseline_text(tree, assessment) == "Always saying the mean, 21, has an RMSE of 10.05."


def test_new_limits_regrow_a_grown_tree_and_leave_one_made_by_hand():
    grown = sandbox_of(STEP, target="y", grow=5)
    tree = tree_stats_of(pruning_edits.regrow_within(grown, Limits(least=40))[0])
    assert tree.weights.min() >= 40 > tree_stats_of(grown).weights.min()
    by_hand = grown.with_root(Node().with_split(Cuts(0, (0.01,))))
    assert pruning_edits.regrow_within(by_hand, Limits(least=40))[0] == replace(by_hand, limits=Limits(least=40))


def test_a_deeper_tree_is_suggested_only_where_there_is_one():
    rows = [f"{x},{'abc'[x // 30]}" for x in range(90)]
    with_blanks = sandbox_of("\n".join(["x,class", *rows, ",a", ",b"]), target="class")
    assert pruning_edits.right_size(tree_edits.grow(with_blanks, 8)[0])[1] == "Cross-validation keeps all 3 leaves."
    shallow = tree_edits.grow(with_blanks, 1)[0]
    assert pruning_edits.right_size(shallow)[1].endswith("A deeper tree may do better.")


def test_a_like_size_is_the_nearest_that_has_a_split():
    path = WeakestLinkPath(alphas=np.arange(3.0), sizes=np.array([20, 9, 1]), leaf_from=np.zeros(0))
    assert [path.sizes[path.step_like(leaves)] for leaves in (1, 2, 12, 15)] == [1, 9, 9, 20]
