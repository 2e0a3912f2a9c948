"""What --forest reports, and the forest in the findings, on tables whose truth is known."""

import re

import numpy as np
import pandas as pd
import pytest

from entropy_gui import UserError, main, report
from entropy_gui._files.export.findings import findings_html, findings_text
from entropy_gui._sandbox.analysis import shakes
from entropy_gui._sandbox.analysis.trust import Basis, assessment_of
from entropy_gui._sandbox.analysis.yardstick import yardstick_for
from tests.grouped_tables import customers, sales
from tests.samples import sandbox_of


def step(rows=400):
    """The outcome is whether x is above 30, but for one row in twenty. The postcode has many values and no bearing."""
    random = np.random.default_rng(0)
    x = random.uniform(0, 100, rows).round(1)
    y = np.where((x > 30) != (np.arange(rows) % 20 == 0), "yes", "no")
    postcode = [f"P{code}" for code in random.integers(60, size=rows)]
    return pd.DataFrame({"x": x, "noise": random.normal(size=rows).round(2), "postcode": postcode, "y": y})


def test_the_true_cut_wins_has_a_narrow_range_and_takes_the_importance():
    found = report(step(), target="y", forest=40)
    features = {each["name"]: each for each in found["features"]}
    low, high = features["x"]["threshold_interval"]
    assert (features["x"]["wins"], 28 < low <= 30.5, 29.5 <= high < 32) == (1, True, True)
    assert (features["x"]["importance"] > 0.9, features["postcode"]["threshold_interval"]) == (True, None)
    assert [name for name, each in features.items() if each["importance_is_clear"]] == ["x"]
    assert sum(each["importance"] for each in features.values()) == pytest.approx(1)
    assert (found["forest"]["trees"], found["forest"]["unseen"]["by"]) == (40, "rows")
    assert found["forest"]["unseen"]["accuracy"] == pytest.approx(0.94, abs=0.025)


@pytest.mark.parametrize("options", [{"target": "y"}, {"target": "x", "score": "variance"}])
def test_a_forest_is_tested_on_the_same_held_out_rows_as_the_tree(options):
    found = report(step(), forest=5, grow=1, holdout="30%", **options)
    keys = [{key for key in found[part] if key.startswith("test_")} for part in ("tree", "forest")]
    assert keys[0] == keys[1]
    assert found["forest"]["test_baseline"] == pytest.approx(found["tree"]["test_baseline"])
    assert found["forest"]["rows"] == 280


def test_a_customer_is_out_of_bag_with_all_their_rows():
    unseen = report(customers(), target="churn", forest=20)["forest"]["unseen"]
    assert (unseen["by"], unseen["column"], unseen["accuracy"] < 0.62) == ("groups", "customer_id", True)


def test_counted_rows_are_out_of_bag_copy_by_copy():
    frame = pd.DataFrame({"x": list("aabb"), "n": [90, 10, 10, 90], "y": ["no", "yes"] * 2})
    assert report(frame, target="y", count="n", forest=30)["forest"]["unseen"]["accuracy"] == pytest.approx(0.9)


def test_a_report_says_when_only_a_sample_was_used(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shakes, "MOST_CASES", 150)
    step().to_csv(tmp_path / "step.csv", index=False)
    assert main([str(tmp_path / "step.csv"), "--forest", "20", "--report", "text"]) == 0
    text = capsys.readouterr().out
    assert "a random sample of 150 of the 400 rows" in text
    assert "a random sample of 150" in report(step(), forest=1)["notes"][-1]
    assert re.search(r"Out of bag: accuracy [89]\d\.\d%", text)


@pytest.mark.parametrize("count", [0, 2001, "many"])
def test_a_bad_number_of_trees_is_refused(count):
    with pytest.raises(UserError, match="number of trees"):
        report(step(), forest=count)


def test_a_tree_that_is_judged_on_later_rows_gets_a_forest_that_is_too():
    sandbox = sandbox_of(sales(trend=0.2).to_csv(index=False), target="sales", score="variance", prune="auto")
    tree = assessment_of(sandbox)
    forest = yardstick_for(tree)(sandbox).figures
    assert tree.basis is Basis.LATER
    assert (forest.weight, forest.baseline) == pytest.approx((tree.figures.weight, tree.figures.baseline))
    assert forest.value > 1.5 * tree.at_random.value


def test_the_findings_give_the_yardstick_the_importances_and_the_ranges_without_the_leak():
    frame = step().assign(refund=lambda own: own["y"] == "yes")
    sandbox = sandbox_of(frame.to_csv(index=False), target="y")
    text = findings_text(sandbox)
    forest, tree = map(int, re.search(r"forest of 100 trees finds (\d+)%; this tree finds (\d+)%", text).groups())
    assert abs(forest - tree) <= 4
    assert float(re.search(r"\n +x +[\d.]+% +([\d.]+)%", text)[1]) > 90
    assert re.search(r"The best cut is [\d.]+ \(in 90% of resamples: (29|30)[\d.]* to 3[01][\d.]*\)", text)
    assert re.search(r"x ≤ [\d.]+ <small>\(cut: (29|30)[\d.]* to 3[01][\d.]*\)</small>", findings_html(sandbox))
