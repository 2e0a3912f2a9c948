import base64
import csv
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from entropy_gui import main
from entropy_gui._files.export.formats import text_of
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.state import View
from entropy_gui._ui.views.registry import all_views
from tests.samples import MARKUP, MIXED, sandbox_of
from tests.ui.driver import export

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def written(tmp_path):
    def write(what, suffix, sandbox=None):
        path = tmp_path / f"out{suffix}"
        export(what, path, sandbox or tree_edits.split_here(cut_edits.show_feature(sandbox_of(MARKUP), 0)), View())
        return path

    return write


def svg_texts(data):
    return [element.text for element in ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if source := dict(attributes).get("src"):
            self.texts += svg_texts(base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"), validate=True))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("what", all_views())
def test_pictures_are_vectors_or_print_sized_and_keep_the_users_text(written, what):
    svg, pdf = written(what, ".svg").read_bytes(), written(what, ".pdf").read_bytes()
    assert any("<u>Q&A</u>" in text for text in svg_texts(svg)) == (what != "lab")  # its bag is not the table
    assert (b"<image" in svg, pdf[:5], b"/Subtype /Image" in pdf) == (False, b"%PDF-", False)
    image = QImage(str(written(what, ".png")))
    assert (image.width() > 1000, image.pixelColor(0, 0).name()) == (True, "#ffffff")


def test_each_text_of_an_svg_picture_has_its_width_whatever_the_viewers_fonts(written):
    picture = ElementTree.parse(written("strip", ".svg")).getroot()
    texts = list(picture.iter("{http://www.w3.org/2000/svg}text"))
    ends = [float(text.get("x")) + float(text.get("textLength")) for text in texts]
    assert 0.95 < max(ends) / float(picture.get("viewBox").split()[2]) <= 1
    assert all(text.get("font-family").endswith(",sans-serif") for text in texts)


def test_the_worked_solution_has_every_line_and_no_markup_of_the_users(written):
    page = Page(written("solution", ".html"))
    assert not page.tags & {"u", "s", "script", "link"}
    assert {"<u>Q&A</u> = 西瓜", "−1/2 log₂ 1/2 − 1/2 log₂ 1/2", "= 0.6667", "<=9K"} <= set(page.texts)
    assert "If <u>Q&A</u> = y & z, then pay = >9K (>9K: 2 of 2, 100.0%)" in page.texts


def test_the_exercise_gives_no_answer_away(written):
    sandbox = tree_edits.split_here(opening_strip())
    solution, exercise = (" ".join(Page(written(what, ".html", sandbox)).texts) for what in ("solution", "exercise"))
    assert all(answer in solution for answer in ("0.2365", "0.3958", "3.5"))
    assert ("x ≤ 8.5" in exercise, re.findall(r"\d\.\d{4}|3\.5", exercise)) == (True, [])


def test_sheets_hold_no_formulas_and_keep_negative_numbers(written):
    path = written("table_csv", ".csv")
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row[2] for row in rows] == ["'=2*3", "'-minus", "'+plus", "'@at", "'=SUM(A1)", "'@at", "'@at"]
    assert (rows[1][1], rows[5][4:]) == ("-1.5", ["<u>Q&A</u> = 西瓜", "<u>Q&A</u> = 西瓜", "<=9K", "0.5"])
    assert "'=2*3" in written("ranking_csv", ".csv").read_text(encoding="utf-8")


def test_latex_escapes_the_users_text():
    latex = text_of("latex", sandbox_of(MARKUP, feature="2", cuts="1"))
    assert r"\text{\{n\}\_\% \$ $\le$ 1}" in latex
    assert (r"-\tfrac{3}{6} \log_2 \tfrac{3}{6}" in latex, latex.isascii()) == (True, True)


@pytest.mark.parametrize("score", ["gain", "ratio", "gini"])
@pytest.mark.parametrize("feature", ["size", "colour", "same"])
def test_the_copied_python_prints_the_number_on_screen(score, feature):
    sandbox = replace(sandbox_of(MIXED, feature=feature), score=score)
    code = text_of("python", sandbox)
    printed = subprocess.run(
        [sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split()[-1] == figure(Analysis(sandbox).scored.value)
    assert len(code.splitlines()) <= 15


def test_the_source_is_never_overwritten(tmp_path, capsys):
    source, sandbox = tmp_path / "data.csv", str(tmp_path / "work.entropy")
    source.write_text(MIXED)
    (tmp_path / "alias.csv").hardlink_to(source)
    assert main([str(source), "--export", sandbox]) == 0
    for opened, target in ((source, source), (source, tmp_path / "alias.csv"), (sandbox, source), (sandbox, sandbox)):
        assert main([str(opened), "--export", str(target)]) == 1
        assert "never overwritten" in capsys.readouterr().err
    assert source.read_text() == MIXED


def test_the_suffix_and_grow_pick_what_is_exported(tmp_path, capsys):
    assert main(["--grow", "3", "--export", str(tmp_path / "t.svg")]) == 0
    assert "x?" in svg_texts((tmp_path / "t.svg").read_bytes())
    assert main(["--export", str(tmp_path / "nowhere" / "s.pdf")]) == 1
    assert "cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "suffix", "start"),
    [
        (None, ".sql", "-- A decision tree"),
        (None, ".py", "from math import log2"),
        (None, ".csv", "Feature,"),
        (None, ".txt", "If x ≤"),
        ("working", ".txt", "Before the split"),
        ("rules", ".py", "# coding: utf-8\n# A decision tree"),
        ("blocks", ".csv", "Block,"),
        ("findings", ".txt", "What goes with"),
        ("findings", ".html", "<!doctype html>"),
    ],
)
def test_content_and_ending_choose_the_export(tmp_path, content, suffix, start):
    path = tmp_path / f"out{suffix}"
    assert main(["--grow", "2", "--export", str(path), *["--content", content] * bool(content)]) == 0
    assert path.read_text(encoding="utf-8-sig").startswith(start)


@pytest.mark.parametrize(
    ("options", "name", "advice"),
    [
        (["--content", "blocks"], "out.png", "one of .csv"),
        (["--content", "findings"], "out.entropy", "one of .html .htm .txt"),
        ([], "out.sql", "--grow"),
        (["--grow", "2", "--blanks", "share"], "out.sql", "--blanks stay"),
    ],
)
def test_an_export_that_cannot_be_made_says_what_to_change(tmp_path, capsys, options, name, advice):
    assert main([*options, "--export", str(tmp_path / name)]) == 2
    assert (advice in capsys.readouterr().err, (tmp_path / name).exists()) == (True, False)
