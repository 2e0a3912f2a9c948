"""What makes a rate read rightly: which class is the cross, the order of categories, and the names of bins."""

import pytest

from entropy_gui._files.saved.migrations import _with_same_cross
from entropy_gui._sandbox.data.scales import has_own_order
from entropy_gui._sandbox.data.unwelcome import unwelcome_class


@pytest.mark.parametrize(
    ("name", "labels", "cross"),
    [
        ("Churn", "No Yes", "Yes"),
        ("default.payment.next.month", "0 1", "1"),
        ("isFraud", "False True", "True"),
        ("DEATH_EVENT", "0 1", "1"),
        ("SeriousDlqin2yrs", "0 1", "1"),
        ("No-show", "No Yes", "Yes"),
        ("no_default", "0 1", "0"),
        ("Survived", "0 1", "0"),
        ("status", "alive dead", "dead"),
        ("Attrition_Flag", "Attrited_Customer Existing_Customer", "Attrited_Customer"),
        ("label", "Not_fraud fraud", "fraud"),
        ("class", "benign malignant", "malignant"),
        ("Target", "Enrolled Graduate dropout", "dropout"),
        ("是否流失", "否 是", "是"),
        ("违约", "0 1", "1"),
        ("状态", "未违约 违约", "违约"),
        ("贷款", "不良 正常", "不良"),
        ("结局", "存活 死亡", "死亡"),
        ("好瓜", "否 是", "否"),
        ("bought", "no yes", None),
        ("chocolate", "no yes", None),
        ("species", "a b c", None),
    ],
)
def test_the_unwelcome_class_is_found(name, labels, cross):
    found = unwelcome_class(name, labels.split())
    assert (None if found is None else labels.split()[found]) == cross


@pytest.mark.parametrize(("name", "swapped"), [("churn", False), ("bought", True)])
def test_an_old_swap_keeps_its_colours(name, swapped):
    table = {"columns": [{"name": name, "labels": ["no", "yes"]}]}
    assert _with_same_cross({"target": {"column": 0, "swapped": True}}, table)["target"]["swapped"] == swapped


@pytest.mark.parametrize(
    "labels", ["low medium high", "1st 2nd 3rd", "A B C D", "Q1 Q2 Q3", "Jan Feb Mar", "<18 18-65"]
)
def test_a_scale_has_an_order_of_its_own(labels):
    assert has_own_order(labels.split())


@pytest.mark.parametrize("labels", ["east north south", "F M", "C Q S", "上海 北京 广州"])
def test_plain_names_have_no_order(labels):
    assert not has_own_order(labels.split())
