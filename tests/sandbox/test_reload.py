import random

import pytest

from entropy_gui._files import saved
from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import setting_edits, tree_edits
from entropy_gui._sandbox.edits.reload_edits import carry_over
from entropy_gui._sandbox.state import Holdout, View
from entropy_gui._scoring.trees.tree import Node
from tests.samples import MIXED, sandbox_of

TABLE = """colour,x,w,part,label
red,1,1,train,yes
red,2,2,train,yes
blue,3,1,train,no
blue,4,3,train,no
green,1,1,train,no
green,2,2,train,no
green,3,1,train,yes
green,4,1,train,yes
red,4,1,test,yes
blue,1,1,test,no
"""


def reloaded(old, text):
    return carry_over(old, table_from(Source(pasted=text)))


def without(word):
    return "".join(line for line in TABLE.splitlines(keepends=True) if word not in line)


def test_the_same_table_loses_nothing():
    old = sandbox_of(TABLE, grow=2, weight="w", holdout="part=test", prune="leaves:3", event="no")
    new, losses = reloaded(old, TABLE)
    assert (replace(new, table=old.table), losses, old.unpruned is not None) == (old, [], True)


@pytest.mark.parametrize(
    ("options", "text", "loss"),
    [
        ({"grow": 2}, TABLE.replace("colour", "hue"), "The tree is gone: the file no longer has a column “colour”."),
        ({"grow": 2}, TABLE.replace(",x,", ",y,"), "The tree has lost branches: the file no longer has a column “x”."),
        (
            {"grow": 2},
            TABLE.replace("d,1", "d,a").replace(",2,", ",b,").replace(",3,", ",c,"),
            "“x” is now read as cat",
        ),
        ({"grow": 2}, without("blue"), "lost branches: “colour” no longer has the value “blue”."),
        ({"grow": 2, "prune": "leaves:3"}, TABLE.replace(",x,", ",y,"), "pruned branches cannot be brought back"),
        ({"feature": "x", "cuts": "2.5"}, TABLE.replace(",x,", ",y,"), "Some cuts or groups are gone: the file no"),
        ({"weight": "w"}, TABLE.replace(",w,", ",v,"), "counts once: the file no longer has a column “w”."),
        ({"count": "w"}, TABLE.replace("3,train", "2.5,train"), "counts once. “w” cannot be a count"),
        ({"holdout": "part=test"}, without("test"), "held out any more: “part” no longer has the value “test”."),
        ({"holdout": "0.3"}, without("test"), "held-out row"),
        ({"event": "yes"}, TABLE.replace("yes", "ja"), "chose is gone: “label” no longer has the value “yes”."),
        ({}, TABLE.replace("label", "class"), "is “class”: the file no longer has a column “label”."),
    ],
)
def test_each_loss_is_told_with_its_cause(options, text, loss):
    assert loss in " ".join(reloaded(sandbox_of(TABLE, **options), text)[1])


def held_out_cells(sandbox):
    data = dataset_of(sandbox)
    cells = [[cell_text(column, row) for column in sandbox.table.columns[-3:]] for row in data.held_out.rows]
    return sorted(zip(cells, data.held_out.each_weight, strict=True))


def noise(seed=0):
    source = random.Random(seed)
    return [f"{source.random():.5f},{source.choice('abc')},{source.choice(['no', 'yes'])}" for _ in range(200)]


def table_of(rows, numbered=False):
    return "\n".join(["id,x,z,y", *(f"{i},{row}" for i, row in enumerate(rows, 1))] if numbered else ["x,z,y", *rows])


@pytest.mark.parametrize("numbered", [False, True])
def test_held_out_rows_follow_the_rows_into_another_order(numbered, tmp_path):
    old = sandbox_of(table_of(noise(), numbered), holdout="0.3", grow=12)
    new, losses = reloaded(old, table_of(random.Random(1).sample(noise(), 200), numbered))
    assert (held_out_cells(new), losses, new.tree_saw_test_rows) == (held_out_cells(old), [], False)
    saved.save(tmp_path / "a.entropy", new, View())
    assert held_out_cells(saved.load(tmp_path / "a.entropy")[0]) == held_out_cells(old)
    assert held_out_cells(reloaded(new, table_of(noise(), numbered))[0]) == held_out_cells(old)


def test_the_held_out_cases_of_a_count_follow_their_row():
    rows = [f"{a},{y},{7 + 5 * i}" for i, (a, y) in enumerate((a, y) for a in "abc" for y in ("no", "yes"))]
    old = sandbox_of("\n".join(["a,y,count", *rows]), holdout="0.3", grow=1)
    new, losses = reloaded(old, "\n".join(["a,y,count", *reversed(rows)]))
    assert (held_out_cells(new), losses) == (held_out_cells(old), [])


def test_new_rows_are_for_training_and_an_edited_row_stays_on_its_side():
    old = sandbox_of(table_of(noise()), holdout="0.3", grow=3)
    new, losses = reloaded(old, table_of(noise(1)[:5] + noise()))
    assert (held_out_cells(new), "5 new or changed rows are for training" in losses[0]) == (held_out_cells(old), True)
    edited, losses = reloaded(old, table_of(["9" + row for row in noise()]))
    assert (edited.holdout, losses) == (old.holdout, [])


def test_a_new_seed_draws_again_after_the_rows_have_moved():
    new = reloaded(sandbox_of(table_of(noise()), holdout="0.3", grow=3), table_of(noise()[::-1]))[0]
    again = setting_edits.hold_out(new, replace(new.holdout, seed=2))
    assert (again.holdout, again.tree_saw_test_rows) == (Holdout(0.3, 2), True)


@pytest.mark.parametrize("holdout", [Holdout(0.3), Holdout(rows=(1, 2))])
def test_held_out_rows_that_are_all_gone_are_let_go_with_a_word(holdout):
    new, losses = reloaded(replace(sandbox_of(table_of(noise())), holdout=holdout), table_of(noise(1)))
    assert (new.holdout.is_on, losses[0].startswith("No rows are held out any more")) == (False, True)


def test_an_ignored_column_that_was_renamed_is_named():
    old = sandbox_of(TABLE, ignore=("w",))
    table = table_from(replace(old.table.source, pasted=TABLE.replace(",w,", ",v,")))
    assert carry_over(old, table)[1] == ["The file no longer has the column “w”, which you ignored."]


def test_a_value_that_is_gone_takes_only_its_own_branch():
    old = tree_edits.enter(sandbox_of(TABLE, grow=2), (1,))
    new = reloaded(old, without("blue"))[0]
    assert (new.root.children, new.path) == (old.root.children[1:], ())


def shape(root: Node):
    return [(path, len(node.drafts)) for path, node in root.walk()]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_is_taken_from_the_file_the_work_changes_only_with_a_word(seed, tmp_path):
    source = random.Random(seed)
    old = sandbox_of(MIXED, grow=4, prune="leaves:6", binary=seed % 2 == 0)
    word, column = source.choice(["red", "green", "blue", "nothing"]), source.randrange(-3, 5)
    rows = [line.split(",") for line in MIXED.splitlines() if word not in line]
    new, losses = reloaded(old, "\n".join(",".join(c for i, c in enumerate(row) if i != column) for row in rows))
    assert bool(losses) or (shape(new.root), shape(new.whole_tree)) == (shape(old.root), shape(old.whole_tree))
    tree_stats_of(new)
    saved.save(tmp_path / "a.entropy", new, View())
    assert saved.load(tmp_path / "a.entropy")[0].root == new.root
