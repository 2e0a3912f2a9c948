"""The page of findings, on tables whose truth is known."""

import math
import random
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from entropy_gui._files.export.findings import findings_html, findings_text
from entropy_gui._files.export.findings.survey import survey_of
from entropy_gui._frozen import replace
from entropy_gui._sandbox.edits import tree_edits
from entropy_gui._sandbox.edits.pruning_edits import right_size
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.state import View
from entropy_gui._sandbox.text.chance import ranking_remarks
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import unwatched
from tests.samples import MARKUP, MIXED, sandbox_of


def table(header, row, count=400, seed=3, **options):
    r = random.Random(seed)
    lines = (",".join(map(str, row(r, i))) for i in range(count))
    return sandbox_of("\n".join([header, *lines]), target="y", **options)


def plans(r, i):
    """Half are on each plan; 60% of the monthly ones leave, and 10% of the others."""
    leaves = i // 2 % 10 < (6 if i % 2 else 1)
    return ["yearly", "monthly"][i % 2], round(r.random(), 3), int(leaves) * 5, "yes" if leaves else "no"


def test_it_gives_rates_and_sets_a_leak_aside_in_the_open():
    text = findings_text(table("plan,noise,refund,y", plans, seed=5))
    assert "35.0% have y = yes (140 of 400)" in text
    assert "60.0% have y = yes where plan = monthly, against 10.0% of the rest." in text
    assert "Is refund known before the outcome?" in text
    assert "On rows that the tree has not seen, the 50% that it ranks highest hold" in text
    assert "hold 86% of the rows with y = yes" in text
    assert "- noise" in text.partition("What does not beat chance")[2]
    assert ("association, not cause" in text, re.findall("entropy|bits|gain ", text)) == (True, [])


def test_it_is_about_the_whole_table_wherever_the_user_stands():
    sandbox = table("plan,noise,refund,y", plans, ignore=("refund",))
    inside = replace(tree_edits.enter(tree_edits.grow(sandbox, 3)[0], (1,)), hidden=True)
    assert findings_text(inside) == findings_text(sandbox)


def test_noise_seldom_gives_a_finding():
    def noise(r, i):
        return r.random(), f"g{r.randrange(25)}", r.choice("pq")

    texts = [findings_text(table("a,b,y", noise, 200, seed)) for seed in range(6)]
    assert sum("No column beats chance:" in text and "What matters" not in text for text in texts) >= 4


def test_a_pair_is_not_passed_off_as_noise():
    text = findings_text(table("a,b,c,y", lambda r, i: ("LR"[i % 2], "UD"[i // 2 % 2], r.random(), "pqqp"[i % 4])))
    assert re.search("but a pair does: (a with b|b with a)", text)
    assert "No decision tree" not in text


def test_telling_blanks_get_a_warning_and_a_bar():
    sandbox = table(
        "x,c,y",
        lambda r, i: (
            "" if i % 4 == 0 else r.random(),
            r.choice("uv"),
            "yes" if (i % 4 == 0 and i % 20) or i % 50 == 1 else "no",
        ),
    )
    text = findings_text(sandbox)
    assert ("The blanks in x are informative" in text, "80.0% have y = yes where x is blank" in text) == (True, True)


def test_a_measured_target_has_means_and_a_count_its_copies():
    sandbox = table("g,y", lambda r, i: ("ab"[i % 2], 10 + 20 * (i % 2) + [-9, 9][i // 2 % 2]), score="variance")
    assert "y averages 30 where g = b, against 10 for the rest." in findings_text(sandbox)
    counts = sandbox_of("g,y,Freq\na,yes,30\na,no,70\nb,yes,90\nb,no,10\n", target="y")
    assert "90.0% have y = yes where g = b, against 30.0% of the rest." in findings_text(counts)


def test_the_page_needs_no_other_file_and_holds_no_markup_of_the_users():
    header, *rows = MARKUP.splitlines()
    html = findings_html(sandbox_of("\n".join([header.replace("pay", "<s>pay"), *rows * 15])))
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _attributes: tags.add(tag), texts.append
    parser.feed(html)
    assert not tags & {"s", "script", "link", "img"}
    assert {"<u>Q&A</u>", "<s>x</s>", "What goes with <s>pay?"} <= set(texts)


@pytest.mark.parametrize(
    "make",
    [
        opening_strip,
        lambda: sandbox_of("x,y\n1,a\n2,b\n", target="y"),
        lambda: sandbox_of(MIXED, blanks=Blanks.SHARE, holdout="0.3"),
        lambda: sandbox_of(MIXED, target="size", score="variance", blanks=Blanks.OWN),
        lambda: table("x,y", lambda r, i: (i % 2, "ab"[i % 2])),
        lambda: table("x,w,y", lambda r, i: (f"v{i % 30}", r.random() / 99, "abc"[i % 3]), weight="w"),
    ],
)
def test_odd_tables_still_get_a_page(make):
    page = findings_html(make())
    assert ("How the file was read" in page, re.findall(r"\bnan\b|\binf\b", page)) == (True, [])


def test_the_text_needs_no_qt(tmp_path):
    (tmp_path / "t.csv").write_text(MIXED)
    arguments = [str(tmp_path / "t.csv"), "--content", "findings", "--export", str(tmp_path / "t.txt")]
    code = f"import sys, entropy_gui; assert entropy_gui.main({arguments!r}) == 0; assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert (tmp_path / "t.txt").read_text(encoding="utf-8").startswith("What goes with label?")


def test_a_number_comes_before_the_bands_made_from_it_and_the_two_tell_one_story():
    def row(r, i):
        size, age = r.random(), r.random()
        return "SML"[int(size * 3)], round(size, 3), round(age, 3), round(9 * size + 4 * age + r.gauss(0, 1), 2)

    text = findings_text(table("band,size,age,y", row, score="variance"))
    assert "size tells the most." in text
    assert re.findall("These tell one story.*: (.*)[.]", text) == ["size, band"]


def test_the_largest_groups_are_never_folded_into_the_other_values():
    def row(r, i):
        """Three large cities are like the whole table, and twenty small ones are far from it."""
        return (f"big{i % 3}", "ny"[i // 3 % 2]) if i < 600 else (f"small{i % 20}", "ny"[i % 2 != (i % 7 == 0)])

    chart = findings_text(table("city,y", row, 1000)).partition("== What matters ==")[2].partition("==")[0]
    assert re.findall(r"(big\d) +200", chart) == ["big0", "big1", "big2"]
    assert re.search("12 other values +240", chart)


def test_the_logarithm_of_the_target_is_a_leak_and_a_strong_predictor_is_not():
    def wages(r, i):
        level = r.gauss(4, 0.3)
        return round(level, 4), round(level + r.gauss(0, 0.1), 3), round(math.exp(level), 2)

    text = findings_text(table("logged,skill,y", wages, count=2_000, score="variance"))
    assert re.findall(r"Is (\w+) known before the outcome", text) == ["logged"]


def test_its_tree_is_the_one_that_right_size_grows_although_blanks_are_informative():
    def loans(r, i):
        income = "" if i % 4 == 0 else r.randrange(100)
        return income, r.randrange(9), "yes" if r.random() < (0.7 if income == "" or income < 30 else 0.1) else "no"

    sandbox = table("income,term,y", loans, count=800)
    survey = survey_of(sandbox, unwatched)
    assert survey.telling_blanks == [0]
    assert survey.sized.root.split == right_size(sandbox)[0].root.split


def test_a_short_table_of_counts_warns_of_a_leak_in_its_ranking():
    rows = "".join(f"{plan},{refund},{refund},{n}\n" for plan, n in (("a", 70), ("b", 90)) for refund in ("no", "yes"))
    sandbox = sandbox_of("plan,refund,y,count\n" + rows, target="y")
    assert ranking_remarks(sandbox, View()) == {0: "", 1: "possible leak"}
