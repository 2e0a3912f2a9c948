"""What the window does for any view: tabs, derived results, and wrapped text."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.edits.cut_edits import add_cut
from entropy_gui._ui.theme.painter import text_width
from entropy_gui._ui.theme.wrapping import wrap_formula, wrap_prose
from entropy_gui._ui.views import registry
from entropy_gui._ui.views.lab import declaration
from tests.samples import MIXED


def test_a_view_is_offered_only_for_tables_that_it_applies_to(launch, monkeypatch, tmp_path):
    choosy = replace(declaration.VIEW, applies=lambda now: len(now.data.features) > 1)
    monkeypatch.setitem(registry.STAGE_VIEWS, "lab", choosy)
    ui = launch()
    ui.keys("4")
    assert (ui.shows("Entropy lab"), ui.session.view.stage) == (False, "strip")
    one_feature = ui.session.sandbox
    ui.open(tmp_path / "t.csv", MIXED)
    ui.press("Entropy lab")
    assert ui.session.view.stage == "lab"
    ui.session.edit(lambda _old: one_feature)
    assert (ui.shows("Entropy lab"), ui.session.view.stage) == (False, "strip")


@slow_result(depends_on=(lambda sandbox: Analysis(sandbox).cuts,))
def cuts_of(sandbox, _progress):
    return Analysis(sandbox).cuts


def test_a_slow_result_starts_when_read_and_is_never_stale(ui):
    session = ui.session
    assert session.result(cuts_of) is None
    assert cuts_of.name in session.jobs.running
    session.edit(add_cut, 2.5)  # before the first result is delivered
    ui.settle()
    assert session.result(cuts_of) is None
    ui.settle()
    assert session.result(cuts_of) == ui.analysis.cuts
    assert 2.5 in session.result(cuts_of)
    ui.keys("H")
    assert session.result(cuts_of) == ui.analysis.cuts


def test_a_slow_result_waits_for_the_end_of_a_drag_and_for_the_one_that_it_comes_after(ui):
    @slow_result(depends_on=(cuts_of,), after=cuts_of)
    def cut_count(sandbox, _progress):
        return len(cuts_of(sandbox))

    session = ui.session
    session.begin_gesture()
    session.edit(add_cut, 2.5)
    assert session.result(cut_count) is None
    assert not {cuts_of.name, cut_count.name} & session.jobs.running.keys()
    session.end_gesture()
    for expected in (cuts_of, cut_count):
        assert session.result(cut_count) is None
        assert {cuts_of.name, cut_count.name} & session.jobs.running.keys() == {expected.name}
        ui.settle()
    assert session.result(cut_count) == 2


def test_formulas_break_before_operators_and_lists_between_items(qapp):
    term = "− 3/8·log₂(3/8) × (1/2)"
    assert wrap_formula(" ".join([term] * 3), text_width(term) * 1.8, 13) == [term] * 3
    assert wrap_prose("one 😀 two · three four", text_width("one 😀 two · three "), 13) == [
        "one 😀 two ·",
        "three four",
    ]
    assert wrap_prose("H 1 · 对数损失 1", text_width("H 1 · 对数损"), 13) == ["H 1 ·", "对数损失 1"]


def test_the_small_trees_buttons_come_and_go_with_it(ui):
    ui.keys("B")
    assert not ui.shows("Enlarge")
    ui.keys("S")
    assert ui.shows("Enlarge")
