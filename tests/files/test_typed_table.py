"""A typed table reads as its file would, is scorable after every entry, and keeps the work done on it."""

import random

import numpy as np
import pytest

from entropy_gui._errors import UserError
from entropy_gui._files import saved, typed_table
from entropy_gui._files.reading import read_table
from entropy_gui._files.reading.typed_text import pasted_block
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.table import Kind, Source
from entropy_gui._sandbox.data.typed_grid import MAX_ROWS, only_completion
from entropy_gui._sandbox.edits import mark_edits
from entropy_gui._sandbox.edits.table_edits import choose_target, replace_column
from entropy_gui._sandbox.state import View, Weight
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._scoring.trees.tree import Cuts, Groups, Node

WEATHER = "sky,temp,play\nsun,30,no\nsun,20,yes\nrain,10,no\nrain,15,no\ncloud,25,yes"


def cells(text):
    return [(i, j, cell) for i, line in enumerate(text.split("\n")) for j, cell in enumerate(line.split(","))]


def typed(text):
    return typed_table.write_cells(typed_table.new_table(), cells(text))


def with_tree(sandbox):
    """Sky at the root, and a cut at 25 under sun."""
    sun = Node().with_split(Cuts(1, (25.0,)))
    return replace(sandbox, root=Node(Groups(0, ((0,), (1,), (2,))), (Node(), Node(), sun)), path=(2,))


def branches(sandbox):
    data = dataset_of(sandbox)
    return [data.conditions_text(sandbox.root.conditions(path)) for path, node in sandbox.root.walk() if not node.split]


@pytest.mark.parametrize(
    "text",
    [
        WEATHER,
        "a,b,y\n1,x,p\n2,X,q\nten,x,p\n4,z,q",
        "when,also,y\n3/4/2020,13/4/2020,p\n5/4/2020,1/4/2020,q\n6/7/2020,?,q",
        "密度,价格,好瓜\n０.６９７,5%,是\n0.774,10%,否\nNA,7%,否",
    ],
)
def test_cells_read_as_in_a_file(text):
    for own, filed in zip(typed(text).table.columns, read_table(Source(pasted=text)).columns, strict=True):
        assert (own.name, own.kind, own.labels, own.unit) == (filed.name, filed.kind, filed.labels, filed.unit)
        np.testing.assert_array_equal(own.values, filed.values)


def test_the_target_is_the_last_column_until_it_is_chosen():
    sandbox = typed_table.write_cells(typed(WEATHER), [(0, 3, "more")])
    assert sandbox.target.column == 3
    sandbox = typed_table.remove(choose_target(sandbox, 2), range(3, 4), columns=True)
    assert typed_table.write_cells(sandbox, [(0, 3, "again")]).target.column == 2


def test_a_tree_survives_new_values_rows_and_columns():
    sandbox = typed_table.write_cells(with_tree(typed(WEATHER)), [(6, 0, "fog"), (6, 2, "no"), (0, 0, "Sky")])
    sandbox = typed_table.insert(typed_table.insert(sandbox, range(1), columns=True), range(2, 3), columns=False)
    assert branches(sandbox) == [
        "Sky = cloud", "Sky = rain", "Sky = sun and temp ≤ 25", "Sky = sun and temp > 25", "Sky = fog",
    ]  # fmt: skip
    sandbox = typed_table.write_cells(sandbox, [(6, 1, "rain"), (7, 2, "warm")])
    assert branches(sandbox)[:2] == ["Sky = rain", "Sky = sun and temp ≤ 25"]
    assert dataset_of(sandbox).conditions_text(sandbox.conditions) == "Sky = sun"
    assert "“warm”" in str(notes_of(sandbox)[0].text)
    assert branches(typed_table.remove(sandbox, range(2, 3), columns=True)) == ["Sky = rain", "Sky = sun", "Sky = fog"]


def test_a_chosen_kind_and_what_ifs_survive():
    sandbox = typed(WEATHER)
    as_words = replace(sandbox.table.columns[1], kind=Kind.CATEGORICAL, values=np.zeros(5, np.int32), labels=("x",))
    sandbox = mark_edits.set_cell(replace_column(sandbox, 1, as_words), 0, 3, "snow")
    sandbox = typed_table.write_cells(typed_table.remove(sandbox, range(1, 2), columns=False), [(5, 0, "dust")])
    assert sandbox.table.columns[1].kind is Kind.CATEGORICAL
    assert [cell_text(dataset_of(sandbox).column(0), row) for row in range(5)] == [
        "sun",
        "rain",
        "snow",
        "cloud",
        "dust",
    ]
    assert typed_table.write_cells(sandbox, [(3, 0, "rain")]).table.columns[0].labels == (
        "cloud",
        "dust",
        "rain",
        "sun",
    )


def test_a_column_of_counts_is_recognised_entry_by_entry():
    sandbox = typed_table.new_table()
    for cell in cells("age,buys,计数\nyoung,no,64\nyoung,yes,32\nold,yes,128"):
        sandbox = typed_table.write_cells(sandbox, [cell])
    assert (sandbox.weight, sandbox.target.column, dataset_of(sandbox).training.weight) == (Weight(2, True), 1, 224)


def test_too_many_classes_or_rows():
    names = "\n".join(f"a{chr(0x4E00 + i)},b{chr(0x4E00 + i)}" for i in range(120))
    assert typed(names).target.column == 2
    with pytest.raises(UserError, match="up to 1,000 rows"):
        typed_table.write_cells(typed(WEATHER), [(MAX_ROWS + 1, 0, "x")])


@pytest.mark.parametrize("seed", range(4))
def test_any_typing_can_be_scored_saved_and_reopened(seed, tmp_path):
    source, sandbox, path = random.Random(seed), with_tree(typed(WEATHER)), tmp_path / "t.entropy"
    for _step in range(40):
        line, column, pick = source.randrange(7), source.randrange(4), source.random()
        text = source.choice(["", "", "sun", "Sun", "yes", "no", "1", "2.5", "30", "2024-01-31", "count", "?"])
        if pick < 0.65:
            sandbox = typed_table.write_cells(sandbox, [(line, column, text)])
            assert sandbox.table.grid.text(line, column) == text
        elif pick < 0.75 and len(rows := dataset_of(sandbox).training.rows):
            index = source.randrange(len(sandbox.table.columns))
            cell = None if sandbox.table.columns[index].ordered else "new"
            sandbox = mark_edits.set_cell(sandbox, index, int(source.choice(rows)), cell)
        else:
            of_columns = source.random() < 0.4
            at = column if of_columns else max(line, 1)
            sandbox = source.choice([typed_table.insert, typed_table.remove])(sandbox, range(at, at + 1), of_columns)
        assert Analysis(sandbox).scored.value >= -1e-12
        tree_stats_of(sandbox)
        saved.save(path, sandbox, View())
        again = saved.load(path)[0]
        assert (again.table.grid, again.root) == (sandbox.table.grid, sandbox.root)
        assert [each.value for each in ranking_of(again)] == [each.value for each in ranking_of(sandbox)]


@pytest.mark.parametrize(
    ("start", "values", "whole"),
    [("s", ["Sunny", "Rain"], "Sunny"), ("稍", ["稍蜷", "硬挺"], "稍蜷"), ("h", ["Hot", "High"], None),
     ("D1", ["D10"], None), ("A", ["A", "AB"], None)],
)  # fmt: skip
def test_only_an_unmistakable_value_is_completed(start, values, whole):
    assert only_completion(start, values) == whole


def test_pasted_text():
    assert pasted_block('a\t"b\tc"\r\n\r\n"5 tall\tx\r\n', False)[-1] == ['"5 tall', "x"]
    assert pasted_block("New York\nLos Angeles\n", False) == [["New York"], ["Los Angeles"]]
    for text in ("a,b\n1,x\n2,y", "a  b\n1  x\n2  y"):
        assert pasted_block(text, True) == [["a", "b"], ["1", "x"], ["2", "y"]]
