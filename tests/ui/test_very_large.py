"""What the window does differently on very many rows, tried on few."""

import threading

import pytest
from PySide6.QtWidgets import QApplication

from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis import node_data, readiness
from entropy_gui._sandbox.edits.cut_edits import add_cut, show_feature
from entropy_gui._sandbox.edits.setting_edits import set_score
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._ui.parts.score_menu import next_score
from entropy_gui._ui.parts.target_menu import weigh_by
from entropy_gui._ui.session import jobs, presorting
from entropy_gui._ui.views.strip.drawing.figure import StripFigure
from entropy_gui._ui.views.tree.commands.growing import grow


@pytest.fixture
def large(ui, monkeypatch):
    for module in (readiness, presorting):
        monkeypatch.setattr(module, "QUICK_ROWS", 10)
    monkeypatch.setattr(node_data, "_KEPT_ROWS", 4 * 150)
    ui.window.documents.open_example(EXAMPLES["iris"])
    ui.settle()
    return ui


def test_the_next_feature_is_sorted_ahead_and_a_far_one_off_the_interface_thread(large):
    session, order = large.session, large.session.listed_features()
    assert [large.analysis.node_data.has_profile(feature) for feature in order[:2]] == [True, True]
    large.analysis.node_data._profiles.pop(order[3], None)
    session.navigate(show_feature, order[3])
    assert (session.sandbox.feature, "navigation" in session.jobs.running) == (order[0], True)
    large.settle()
    assert session.sandbox.feature == order[3]
    large.keys("Up", wait=False)
    assert session.sandbox.feature == order[2]


def test_an_edit_calls_off_a_switch_that_has_not_arrived(large):
    session, order = large.session, large.session.listed_features()
    large.analysis.node_data._profiles.pop(order[3], None)
    session.navigate(show_feature, order[3])
    session.edit(add_cut)
    large.settle()
    assert (session.sandbox.feature, len(large.analysis.cuts)) == (order[0], 2)


def test_another_score_is_prepared_off_the_interface_thread_and_is_one_step_of_undo(large):
    session = large.session
    next_score(session)
    assert (session.sandbox.score, "setting" in session.jobs.running) == ("gain", True)
    large.settle()
    assert session.sandbox.score != "gain"
    large.keys("Ctrl+Z")
    assert session.sandbox.score == "gain"


def test_the_feature_that_a_grown_tree_shows_is_sorted_off_the_interface_thread(large, monkeypatch):
    session, order = large.session, large.session.listed_features()
    session.navigate(show_feature, order[3])
    large.settle()
    large.analysis.node_data.forget_profiles(but=order[3])
    threads, sort = [], SortedFeature.of
    monkeypatch.setattr(SortedFeature, "of", lambda *args: threads.append(threading.current_thread()) or sort(*args))
    grow(session, 2)
    large.settle()
    assert session.sandbox.feature == order[0]
    assert threads
    assert threading.main_thread() not in threads


def test_a_setting_that_is_refused_in_the_background_says_why_and_changes_nothing(large):
    session, errors = large.session, []
    before = session.sandbox
    session.errors.reported.connect(lambda error, _offers: errors.append(error))
    weigh_by(session, before.target.column)
    large.settle()
    assert session.sandbox is before
    assert ["another role" in str(error) for error in errors] == [True]


def test_a_very_long_table_has_all_features_sorted_ahead_but_only_at_the_current_node(large, monkeypatch):
    monkeypatch.setattr(presorting, "_NEAREST", 1)
    monkeypatch.setattr(presorting, "_SOON_SORTED", 10)
    session, root = large.session, large.analysis.node_data
    features, shown = root.data.features, session.sandbox.feature
    session.edit_setting(set_score, "gini")
    large.settle()
    assert list(filter(large.analysis.node_data.has_profile, features)) == features
    assert list(filter(root.has_profile, features)) == [shown]


def test_a_job_is_held_back_until_the_change_that_set_it_off_is_painted(ui, monkeypatch):
    session, paint, held_back = ui.session, StripFigure.paint_cuts, []
    monkeypatch.setattr(jobs, "_LONGEST_PAINT", None)

    def watched(*args, **options):
        held_back.append(not session.jobs.running["sum"].may_begin.is_set())
        paint(*args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(StripFigure, "paint_cuts", watched)
        session.jobs.start("sum", lambda _progress: 1 + 1, held_back.append)
        session.edit(add_cut)
        QApplication.sendPostedEvents()
    ui.settle()
    assert held_back == [True, 2]
