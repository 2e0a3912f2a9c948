"""The Python surface: report, show and main, as a script or a notebook calls them."""

import json
import subprocess
import sys
from datetime import date, time
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import entropy_gui
from entropy_gui._files.reading.frames import read_frame
from tests.samples import MIXED


def kinds(report):
    return {each["name"]: (each["kind"], each["missing"], each["threshold"]) for each in report["features"]}


def test_a_path_gives_what_the_command_prints(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(MIXED)
    options = "--grow 2 --min-leaf 10% --binary --ignore id --ignore same --feature size --cuts 2,5.5 --report json"
    entropy_gui.main([str(path), *options.split()])
    found = entropy_gui.report(
        path, grow=2, min_leaf="10%", binary=True, ignore=["id", "same"], feature="size", cuts=[2, 5.5], pairs=False
    )
    assert found == json.loads(capsys.readouterr().out)


def test_the_types_of_a_pandas_frame_are_believed():
    frame = pd.DataFrame(
        {
            0: pd.array([1, None, 7, 9], dtype="Int64"),
            "single": np.array([0.1, 0.1, 0.7, np.inf], dtype="float32"),
            "flag": pd.array([True, True, pd.NA, False], dtype="boolean"),
            "code": pd.array(["NA", "NA", "01", None], dtype="string"),
            "when": pd.to_datetime(["2024-01-01", "2024-01-01", "2024-01-03", None]).tz_localize("UTC"),
            "wait": pd.to_timedelta([1, 1, 26, None], unit="h"),
            "day": [date(2024, 1, 1), date(2024, 1, 1), date(2024, 1, 3), None],
            "price": [Decimal("1.5"), Decimal("1.5"), None, Decimal(2)],
            "mixed": ["a", 1, None, "a"],
            "huge": [2**60, 2**60, 2**60 + 1, 2**60 + 1],
            7: pd.Categorical(["big", "big", "tiny", "tiny"], categories=["tiny", "unused", "big"], ordered=True),
        }
    ).set_index(pd.Index(list("wxyz")))
    before = frame.copy()
    report = entropy_gui.report(frame, target=7)
    assert (report["target"], list(report["classes"].items())) == ("7", [("tiny", 2), ("big", 2)])
    assert kinds(report) == {
        "0": ("numeric", 1, 4),
        "single": ("numeric", 1, 0.4),
        "flag": ("categorical", 1, None),
        "code": ("categorical", 1, None),
        "when": ("date", 1, "2024-01-02"),
        "wait": ("numeric", 1, 13.5),
        "day": ("date", 1, "2024-01-02"),
        "price": ("numeric", 1, 1.75),
        "mixed": ("categorical", 1, None),
        "huge": ("numeric", 0, 2**60),
    }
    assert "Infinite numbers in “single” count as blank." in report["notes"]
    pd.testing.assert_frame_equal(frame, before)


def test_the_types_of_a_polars_frame_are_believed():
    frame = pl.DataFrame(
        {
            "x": [1.0, float("nan"), None, 3.0],
            "day": [date(2024, 1, 1), None, date(2024, 1, 3), date(2024, 1, 3)],
            "at": [time(8), time(8), time(10), None],
            "size": pl.Series(["z", "a", "z", None], dtype=pl.Enum(["z", "unused", "a"])),
            "kind": pl.Series(["v", "u", "v", "u"], dtype=pl.Categorical),
            "nothing": [None] * 4,
            "bought": [True, True, False, False],
        }
    )
    report = entropy_gui.report(frame.lazy(), "bought", event=True, feature="x")
    assert (report["classes"], report["split"]["event"]) == ({"False": 2, "True": 2}, "True")
    assert [kinds(report)[name] for name in ("x", "day", "at")] == [
        ("numeric", 2, 2),
        ("date", 1, "2024-01-02"),
        ("date", 1, "09:00"),
    ]
    assert [column.labels for column in read_frame(frame).columns[3:6]] == [("z", "a"), ("u", "v"), ()]


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ([1, 2], {}, "A list is not a table"),
        (pd.DataFrame({"a": [], "b": []}), {}, "needs a row"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {}, "same name"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), {"target": "c"}, "There is no column “c”"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), {"depth": 3}, "no option “depth”"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), {"grow": -1}, "not a whole number"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), {"export": "a.png"}, "entropy_gui.main"),
        ("-missing.csv", {}, "There is no file"),
    ],
)
def test_bad_input_raises_the_one_exception(table, options, cause):
    with pytest.raises(entropy_gui.UserError, match=cause):
        entropy_gui.report(table, **options)


def test_a_script_can_report_export_and_show_again_and_again(tmp_path):
    script = """import gc, signal, sys, polars, entropy_gui
frame = polars.DataFrame({"x": [1.5, 2, 4, 8], "y": list("aabb")})
entropy_gui.report(frame, grow=1)
assert not {"PySide6", "pandas", "pyarrow"} & set(sys.modules)
def process():
    return signal.getsignal(2), sys.excepthook, sys.getswitchinterval(), gc.isenabled(), gc.get_freeze_count()
before = process()
assert entropy_gui.main(["--export", sys.argv[1]]) == 0
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
def close():
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    print(window.session.analysis.node_data.size)
    window.close()
for run in (lambda: entropy_gui.main([]), lambda: entropy_gui.show(frame), lambda: entropy_gui.show(frame[:3], "y")):
    QTimer.singleShot(0, close)
    run()
    assert (process(), QApplication.topLevelWidgets()) == (before, [])
"""
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a.png"], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout.split()) == (0, ["10", "4", "3"]), done.stderr


def test_keywords_take_what_pandas_and_numpy_hand_out():
    frame = pd.DataFrame(
        {"a": [1, 2, 1, 2], "b": [4, 3, 3, 4], "two  spaces": [1, 2, 3, 4], "two spaces": [4, 1, 3, 2]}
    ).assign(y=[0.0, 0.0, 1.0, 1.0])
    found = entropy_gui.report(
        frame, target="y", ignore=frame.columns[:2], feature="two  spaces", cuts=np.array([1.5, 2.5]), event=1.0
    )
    assert len(found["features"]) == 2
    assert (found["split"]["cuts"], found["split"]["gain"]) == ([1.5, 2.5], 1)
    assert found == entropy_gui.report(frame, target="y", ignore=["a", "b"], feature=3, cuts="1.5,2.5", event="1")


def test_a_tuple_names_a_column_of_a_multiindex():
    labels = pd.MultiIndex.from_tuples([("in", "a"), ("in", "b"), ("out", "y")])
    frame = pd.DataFrame([[1, 5, "p"], [2, 5, "p"], [3, 6, "q"], [4, 5, "q"]], columns=labels)
    for ignored in (("in", "b"), [("in", "b")]):
        found = entropy_gui.report(frame, target=("out", "y"), ignore=ignored)
        assert [each["threshold"] for each in found["features"]] == [2.5]


def test_a_name_with_two_spaces_is_found_in_a_file(tmp_path):
    (path := tmp_path / "t.csv").write_text("the  class,x\na,1\na,2\nb,3\n")
    assert [each["name"] for each in entropy_gui.report(path, target="the  class")["features"]] == ["x"]
