"""Shake in the window: its one gesture, and what the strip, the tree and the plane then show."""

import threading

import pytest
from PySide6.QtCore import QPointF

from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis import shakes
from entropy_gui._sandbox.document import Document
from entropy_gui._scoring.forest.stability import Shakes
from entropy_gui._ui.session.shaker import strip_shakes
from entropy_gui._ui.views.registry import picture_of
from entropy_gui._ui.views.shake.results import plane_shakes, shake_words, tree_shakes


def show(ui, example):
    ui.window.documents.show(Document(EXAMPLES[example].open()))
    ui.settle()


def test_one_shake_is_there_at_once_and_says_how_often_each_mark_was_drawn(ui):
    ui.keys("T", wait=False)
    times = strip_shakes(ui.session).latest.times.tolist()
    texts = ui.texts()
    assert sorted(text for text in texts if len(text) == 2 and text[0] == "×") == sorted(
        f"×{n}" for n in times if n > 1
    )
    assert f"{times.count(0) * 10}%" in texts
    assert ui.shows("shake 1: ≤")


def test_many_shakes_give_a_verdict_and_the_wins_and_change_no_work(ui):
    show(ui, "tennis")
    before = ui.session.sandbox
    ui.press("Shake")
    ui.press("Shake 200 times")
    assert ui.shows("A toss-up")
    assert ui.shows("shakes won")
    wins = [int(row.figure.rstrip("%")) for row in ui.desk.features.model.rows]
    assert (max(wins), sum(wins)) == (wins[0], pytest.approx(100, abs=2))
    ui.keys("Down")
    assert ui.shows("The best split, which is on “Outlook”")
    ui.keys("Up", "Esc")
    assert ui.shows("0.2467")
    assert not ui.shows("shakes won")
    assert (ui.session.sandbox, list(ui.session.document.history.past)) == (before, [])
    assert not ui.session.stack.unsaved()


def test_explore_starts_with_the_verdict_and_says_when_it_uses_a_sample(ui, monkeypatch):
    monkeypatch.setattr(shakes, "MOST_CASES", 300)
    show(ui, "churn")
    ui.explore()
    ui.press("Shake")
    assert ui.shows("after 200 shakes")
    assert ui.shows("a random sample of 300 of the 2,000 rows")


def test_in_a_lecture_escape_first_puts_shake_away(ui):
    ui.keys("F5", "T")
    assert ui.shows("Rows left out of shake 1")
    ui.keys("Esc")
    assert (ui.window.lecture, ui.session.view.shakes) == (True, 0)
    ui.keys("Esc")
    assert not ui.window.lecture


def test_it_gives_no_hidden_answer_away(ui):
    ui.keys("T", "H")
    assert not ui.shows("shake 1")
    ui.keys("T")
    assert ui.session.view.shakes == 1


def test_cancelled_work_keeps_what_it_has_shown_and_goes_on_when_asked(ui, monkeypatch):
    may_go_on, shake = threading.Event(), Shakes._shake

    def held_up(self, number, progress):
        if number == 10:
            may_go_on.wait(60)
        return shake(self, number, progress)

    monkeypatch.setattr(Shakes, "_shake", held_up)
    ui.session.set_view(shakes=200)
    ui.qtbot.waitUntil(lambda: strip_shakes(ui.session).count == 10, timeout=60_000)
    ui.session.jobs.cancel("shake")
    may_go_on.set()
    assert ui.shows("after 10 shakes")
    ui.keys("T")
    assert ui.shows("after 200 shakes")


def test_the_tree_stands_beside_resampled_ones_and_follows_as_it_grows(ui):
    show(ui, "tennis")
    ui.keys("2", "T")
    assert ui.shows("Grow a tree first")
    ui.keys("G", "G")
    shaken = tree_shakes(ui.session)
    share = sum(tree.flat.nodes[0].split.feature == 0 for tree in shaken.trees if len(tree.flat) > 1) / 200
    assert {"Your tree", "Shake 1", "Shake 2"} <= set(ui.texts())
    assert ui.shows(f"The root “Outlook” recurs in {share:.0%} · “")
    ui.keys("T")
    assert "Shake 1" not in ui.texts()


def test_the_first_tree_is_in_the_plane_at_once_and_its_chart_follows(ui):
    show(ui, "watermelon-plane")
    ui.keys("3")
    ui.window.commands["shake"].trigger()  # no event is handled, so nothing arrives from the background
    assert list(plane_shakes(ui.session).votes) == [1]
    assert ui.stage.chart.chart is None
    ui.settle()
    assert ui.stage.chart.chart.line.x == 1


def test_one_lucky_tree_does_not_seem_to_beat_the_forest(ui):
    show(ui, "iris")  # its first tree misses 1 of the 55 rows that it has not seen
    ui.keys("3", "T")
    errors = plane_shakes(ui.session).errors.together
    assert errors[1] > errors[200] > 0.03
    assert shake_words(ui.session).headline == f"{errors[1]:.1%}"
    assert ui.shows("This is the mean of 200 tries")
    ui.press("Shake 200 times")
    ui.press("Back to one")
    assert ui.session.view.shakes == 1


def test_a_root_that_only_wins_by_a_tie_is_said_to(ui):
    show(ui, "iris")
    ui.keys("2", "G", "T")
    assert shake_words(ui.session).findings[1].startswith("On your rows “Petal width” ties with it")


def test_the_line_melts_one_tree_into_a_vote_and_the_switch_changes_the_forest(ui):
    show(ui, "watermelon-plane")
    ui.keys("3", "T")
    chart, bagged = ui.stage.chart, plane_shakes(ui.session)
    assert set(bagged.votes[1].amounts[:-1, :-1].round(6).ravel()) == {1}  # the last cells are for blanks
    ui.drag(chart, chart.point_at(1), chart.point_at(200) + QPointF(2, 0))
    assert ui.shows("Out-of-bag error of 200 trees")
    assert shake_words(ui.session).headline == f"{bagged.errors.together[200]:.1%}"
    assert len(set(bagged.votes[200].amounts.ravel())) > 20
    ui.press("Random forest")
    assert [each.name for each in chart.chart.series] == ["Bagging", "Random forest", "A single tree"]
    assert (plane_shakes(ui.session).votes[200].amounts != bagged.votes[200].amounts).any()
    ui.keys("Left")
    assert ui.session.view.shakes == 150
    assert not ui.session.stack.unsaved()


@pytest.mark.parametrize("key", "123")
def test_a_picture_shows_the_shakes(ui, key):
    show(ui, "watermelon-plane")
    ui.keys("G", key)

    def picture():
        return picture_of(ui.session.view.stage.value, ui.analysis, ui.session.view, False).image()

    plain = picture()
    ui.keys("T")
    assert picture() == picture() != plain
