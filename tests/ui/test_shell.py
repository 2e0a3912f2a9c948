"""What the window does for any view: tabs, derived results, and wrapped text."""

from dataclasses import replace

from entropy_gui._sandbox.edits.cut_edits import add_cut
from entropy_gui._ui.session.derived import INSTANT_CELLS, Derived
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


def test_a_slow_result_starts_when_read_and_is_never_stale(ui):
    cuts = Derived(
        ui.session,
        "cuts",
        lambda now, _progress: now.cuts,
        lambda old, new: old.cuts == new.cuts,
        lambda _: INSTANT_CELLS + 1,
    )
    assert ui.session.jobs.idle
    assert cuts.value is None
    ui.session.edit(lambda sandbox: add_cut(sandbox, 2.5))  # before the first result is delivered
    ui.settle()
    assert cuts.value is None
    ui.settle()
    assert (cuts.value, 2.5 in cuts.value) == (ui.analysis.cuts, True)
    ui.keys("H")
    assert cuts.value == ui.analysis.cuts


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
