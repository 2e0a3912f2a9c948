"""Names stay distinct when they are shortened, and large figures become brief."""

import random

import pytest

from entropy_gui._sandbox.text.shortening import brief_figure, shortened


def within(letters):
    return lambda text: text if len(text) <= letters else text[: letters - 1] + "…"


def short_names(names, letters):
    return [shortened(name, within(letters), names) for name in names]


@pytest.mark.parametrize(
    ("names", "letters", "expected"),
    [
        (["Neighborhood", "Age"], 8, ["Neighbo…", "Age"]),
        (["Research_Director", "Research_Scientist"], 10, ["R…Director", "…Scientist"]),
        (
            ["total_day_minutes", "total_day_charge", "total_eve_minutes"],
            11,
            ["…day_minut…", "tota…charge", "total_eve_…"],
        ),
        (["months_since_review ≤ 3.5", "months_since_review > 3.5"], 14, ["months_s…≤ 3.5", "months_s…> 3.5"]),
        (["客户最近三个月的消费金额", "客户最近三个月的消费次数"], 7, ["客户最近…金额", "客户最近…次数"]),
    ],
)
def test_what_sets_a_name_apart_is_kept(names, letters, expected):
    assert short_names(names, letters) == expected


@pytest.mark.parametrize("seed", range(40))
def test_different_names_never_look_the_same(seed):
    pick = random.Random(seed)
    parts = ["sales", "sale", "_2020", "_2021", "_a", "_b", "Total", " "]
    names = sorted({"".join(pick.choices(parts, k=pick.randint(1, 7))) for _ in range(25)})
    widths = [pick.randint(6, 16) for _ in names]
    short = [shortened(name, within(letters), names) for name, letters in zip(names, widths, strict=True)]
    assert len(set(short)) == len(names)
    assert all(len(text) <= letters for text, letters in zip(short, widths, strict=True))


@pytest.mark.parametrize(
    ("value", "brief"), [(3_657_339_427, "3.66B"), (999_999_999, "1B"), (-1_250_001, "−1.25M"), (999_999, "as it is")]
)
def test_large_figures_are_brief(value, brief):
    assert brief_figure(value, "as it is") == brief
