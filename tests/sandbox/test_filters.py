"""Only these rows: every figure must be that of a table which holds only those rows."""

import random

import pytest

from entropy_gui import main
from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import cut_edits, filter_edits, tree_edits
from entropy_gui._sandbox.edits.reload_edits import carry_over
from entropy_gui._sandbox.state import View
from entropy_gui._sandbox.text.phrases import caveats
from entropy_gui._scoring.measures.scorer import Blanks
from tests.samples import report_on, sandbox_of

HEADER = "region,price,day,a<=b,late"


def orders(count=240):
    source = random.Random(5)
    for _row in range(count):
        region, price = source.choice(["east", "north", "west", ""]), source.choice([None, *range(1, 12)])
        day = f"2024-03-{source.randint(1, 9):02} {source.randint(0, 23):02}:30"
        late = source.random() < 0.15 + 0.3 * (region == "east") + 0.04 * (price or 12)
        yield {"region": region, "price": price, "day": day, "flag": source.choice("pq"), "late": ["no", "yes"][late]}


def text_of(rows):
    return "\n".join([HEADER, *(",".join(str(cell or "") for cell in row.values()) for row in rows)])


TEXT = text_of(orders())


def rows_in_use(sandbox):
    return node_data_of(sandbox).rows.tolist()


@pytest.mark.parametrize(
    ("where", "passes"),
    [
        (["price<=5"], lambda row: row["price"] and row["price"] <= 5),
        (["price < 5", "Price ≥ 2"], lambda row: row["price"] and 2 <= row["price"] < 5),
        (["price＞5", "price!=7"], lambda row: row["price"] and row["price"] > 5 and row["price"] != 7),
        (["region!=west"], lambda row: row["region"] != "west"),
        (
            ["region=east", "region==North", "price>3"],
            lambda row: row["region"] in ("east", "north") and (row["price"] or 0) > 3,
        ),
        (["region="], lambda row: not row["region"]),
        (["price!="], lambda row: row["price"]),
        (["day<=2024-03-04"], lambda row: row["day"] < "2024-03-05"),
        (["day>2024-03-04"], lambda row: row["day"] > "2024-03-05"),
        (["day<=2024-03-04 12:00"], lambda row: row["day"] < "2024-03-04 12:00"),
        (["a<=b=p"], lambda row: row["flag"] == "p"),
    ],
)
def test_the_ranking_and_the_tree_are_those_of_the_rows_alone(where, passes):
    filtered = report_on(sandbox_of(TEXT, where=tuple(where), target="late", grow=3))
    kept = list(filter(passes, orders()))
    alone = report_on(sandbox_of(text_of(kept), target="late", grow=3))
    gains = [{each["name"]: each["gain"] for each in report["features"]} for report in (filtered, alone)]
    assert (filtered["rows"], gains[0]) == (len(kept), pytest.approx(gains[1]))
    assert filtered["tree"]["accuracy"] == pytest.approx(alone["tree"]["accuracy"])


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("price", "is not a valid condition"),
        ("cost<3", "There is no column “cost”"),
        ("price<cheap", "is not a valid value of “price”"),
        ("region<west", "holds categories"),
        ("region!=wets", "No row has “wets”"),
        ("price>99", "No row has price > 99"),
        ("day=2024-03-04", "has times of day"),
    ],
)
def test_a_condition_that_cannot_be_meant_is_refused(where, message):
    with pytest.raises(UserError, match=message):
        sandbox_of(TEXT, where=(where,))


@pytest.mark.parametrize("blanks", ["stay", "own", "join"])
def test_a_node_gives_exactly_its_rows_and_keeps_its_subtree(blanks):
    grown = sandbox_of(TEXT, grow=3, blanks=Blanks(blanks), binary=True)
    for path, node in list(grown.root.walk())[1:]:
        narrow = filter_edits.set_filters(grown, filter_edits.filters_on_the_way(grown, grown.root.conditions(path)))
        assert rows_in_use(narrow) == rows_in_use(tree_edits.enter(grown, path))
        assert narrow.root.splits_like(node)


def test_a_second_choice_of_categories_narrows_the_first():
    two = sandbox_of(TEXT, where=("region=east", "region=north"))
    assert rows_in_use(filter_edits.where(two, ["region=east"])) == rows_in_use(
        sandbox_of(TEXT, where=("region=east",))
    )
    with pytest.raises(UserError, match="None of these rows has region = west"):
        filter_edits.where(two, ["region=west"])


def test_an_automatic_tree_is_grown_again_and_one_made_by_hand_stays():
    only = sandbox_of(TEXT, where=("price>4",), grow=2)
    narrow, remark = filter_edits.refilter(sandbox_of(TEXT, grow=2), only.filters)
    assert (narrow.root.splits_like(only.root), "grown again" in remark) == (True, True)
    by_hand = tree_edits.split_here(cut_edits.show_feature(sandbox_of(TEXT), 3))
    assert filter_edits.refilter(by_hand, only.filters)[0].root == by_hand.root


def test_a_pruned_tree_gets_the_right_size_for_the_rows_that_are_left():
    only = sandbox_of(TEXT, where=("region!=north",), prune="auto")
    narrow, remark = filter_edits.refilter(sandbox_of(TEXT, prune="auto"), only.filters)
    assert (narrow.whole_tree.splits_like(only.whole_tree), narrow.root.splits_like(only.root)) == (True, True)
    assert "grown again" in remark


def test_a_filter_does_not_change_which_rows_are_held_out():
    whole, part = (dataset_of(sandbox_of(TEXT, holdout="0.3", where=where)) for where in ((), ("price>4",)))
    assert set(part.held_out.rows) < set(whole.held_out.rows)
    assert set(part.training.rows) < set(whole.training.rows)


def test_exports_say_which_rows_they_are_about():
    sandbox = sandbox_of(TEXT, where=("region=east", "region=", "price<=5"))
    n = Analysis(sandbox).node_data.size
    assert caveats(sandbox, dataset_of(sandbox)) == [
        f"Only the {n} of 240 rows with (region = east or blank) and price ≤ 5"
    ]
    assert report_on(sandbox)["where"] == ["(region = east or blank)", "price ≤ 5"]


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        ("rules", "txt"),
        ("working", "txt"),
        ("working", "tex"),
        ("blocks", "csv"),
        ("columns", "csv"),
        ("findings", "html"),
        ("rules", "sql"),
    ],
)
def test_each_kind_of_export_names_the_filter(tmp_path, content, suffix):
    (path := tmp_path / "orders.csv").write_text(TEXT)
    out = tmp_path / f"out.{suffix}"
    assert main([str(path), "--where", "region=north", "--grow", "1", "--content", content, "--export", str(out)]) == 0
    assert "region = north" in out.read_text("utf-8")


def test_a_filter_survives_saving_and_follows_its_column_and_value_on_a_reload(tmp_path):
    old = sandbox_of(TEXT, where=("region=west", "price>2"), ignore=("region",), holdout="0.3")
    saved.save(tmp_path / "a.entropy", old, View())
    assert saved.load(tmp_path / "a.entropy")[0].filters == old.filters
    wider = "\n".join(
        f"{i % 2 if i else 'n'},{line}" for i, line in enumerate(TEXT.replace("east", "zone").split("\n"))
    )
    new, losses = carry_over(old, table_from(replace(old.table.source, pasted=wider)))
    assert (rows_in_use(new), losses) == (rows_in_use(old), [])


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        (TEXT.replace("price", "cost"), "A condition on the rows is gone: the file no longer has a column “price”."),
        (text_of(row for row in orders() if (row["price"] or 0) < 9), "No row passes the filter any more"),
    ],
    ids=["column", "rows"],
)
def test_a_filter_that_a_reload_takes_away_is_named(text, loss):
    new, losses = carry_over(sandbox_of(TEXT, where=("price>9",), feature="region"), table_from(Source(pasted=text)))
    assert (new.filters, loss in " ".join(losses)) == ((), True)
