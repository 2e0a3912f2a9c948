"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import entropy_gui
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.library import Lesson

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example_in(name, language):
    return re.search(f"```{language}\n(.*?)```", text_of(name), re.DOTALL)[1]


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_sample_lesson_can_be_played(tmp_path):
    (path := tmp_path / "sample.toml").write_text(example_in("teaching.md", "toml"), encoding="utf-8")
    number, goal, choice = Lesson.read(path).steps
    assert (number.mark_number("0.54").right, goal.mark_scene(goal.scene).right) == (True, False)
    assert choice.mark_choice(0).right


def test_the_commands_run_and_their_saved_file_reads_as_described(qapp, tmp_path, monkeypatch, capsys):
    (tmp_path / "assets").mkdir()
    for sample in (ROOT / "assets").glob("*.csv"):
        shutil.copy(sample, tmp_path / "assets")
    monkeypatch.chdir(tmp_path)
    lines = [line for line in example_in("command-line.md", "sh").splitlines() if "--present" not in line]
    assert {entropy_gui.main(shlex.split(line)[1:]) for line in lines} == {0}
    capsys.readouterr()
    exec(example_in("files.md", "python"), {})
    assert "Shoe size [" in capsys.readouterr().out


def test_every_example_is_credited():
    assert [key for key in EXAMPLES if f"`{key}`" not in text_of("credits.md")] == []
