import pytest

from entropy_gui._lessons.arithmetic import calculate


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1 - 7/10*0.8631", 0.39583),
        ("log2(3)", 1.58496),
        ("１－７÷１０×０。８６３１", 0.39583),
        ("（1、2）……2", 0.25),
        ("【1+1】·3", 6),
        ("−4/5 log₂ 4/5 − 1/5 log₂ 1/5", 0.72193),
        ("-0.5log2(0.5)", 0.5),
        ("1 − (4/5)² − 0.2²", 0.32),
        ("LN(3) / ln 2", 1.58496),
        ("log10(100)", 2),
        ("1 - 0.95^6", 0.26491),
        ("2(1+2)", 6),
        ("= 0,75", 0.75),
        ("71.4％", 0.714),
        ("½", 0.5),
        ("1e-2", 0.01),
    ],
)
def test_a_sum_is_worked_out_however_it_is_typed(typed, value):
    assert calculate(typed) == pytest.approx(value, abs=1e-5)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "x", "1/0", "log(3)", "log2(0)", "(-8)^0.5", "1 2", "1+", "nan", "1e999", "'1'", "2j", "1#2", "abs(1)"),
        *("9**9**9", "9" * 400, "(" * 99 + "1", "\0"),
    ],
)
def test_anything_else_is_refused(typed):
    assert calculate(typed) is None
