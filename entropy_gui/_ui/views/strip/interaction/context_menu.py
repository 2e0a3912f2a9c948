"""Fill the strip's right-click menu with what can be done to the thing under the pointer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMenu

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.edits import cut_edits, mark_edits
from entropy_gui._sandbox.edits.filter_edits import filters_on_the_way
from entropy_gui._sandbox.state import Comparison, RowFilter
from entropy_gui._ui.parts.filter_menu import narrow, only_block
from entropy_gui._ui.parts.score_menu import fill_blanks_menu
from entropy_gui._ui.parts.to_lab import send_block
from entropy_gui._ui.views.strip.interaction.canvas import StripCanvas
from entropy_gui._ui.views.strip.interaction.hit_testing import Hit, Part
from entropy_gui._ui.views.strip.mark_commands import delete_marks, list_classes
from entropy_gui._ui.widgets.controls import entry, popup


def strip_menu(strip: StripCanvas, hit: Hit, point: QPointF, type_cut: Callable[[], None]) -> QMenu:
    session, figure, menu = strip.session, strip.figure, popup(strip)
    analysis, edit = session.analysis, session.edit
    x = point.x()
    session.opened.connect(menu.close)

    def for_each_class(title: str, act: Callable[[int], object]) -> None:
        if analysis.data.measure:
            entry(menu, title, partial(act, 0))
        else:
            list_classes(session, strip.look, menu.addMenu(title), act)

    if hit.part in (Part.CUT, Part.CLOSE):
        session.navigate(replace, selected=hit.index)
        entry(menu, _("Type the cut's value…"), type_cut)
        entry(menu, _("Remove cut"), lambda: edit(cut_edits.remove_cut))
        return menu
    if hit.part is Part.MARK:
        if hit.index not in session.selection.rows:
            session.selection.select([hit.index])
        if not analysis.data.measure:
            for_each_class(
                _("Change class to"), lambda k: edit(mark_edits.set_class, session.selection.rows.tolist(), k)
            )
        entry(menu, _("Delete selected marks"), lambda: delete_marks(session))
        menu.addSeparator()
    if figure.frame.blanks and x >= figure.frame.blanks.rect.left():
        on_the_way = filters_on_the_way(session.sandbox, session.sandbox.conditions)
        blanks = RowFilter(analysis.feature, Comparison.IS, None)
        fill_blanks_menu(session, menu)
        menu.addSeparator()
        entry(menu, _("Only these rows"), partial(narrow, session, [*on_the_way, blanks]))
        return menu
    if analysis.line:
        entry(menu, _("Add a cut here"), lambda: edit(cut_edits.add_cut, figure.frame.snapped_cut(x)))
    block = figure.block_at(x)
    if block is not None:
        for_each_class(
            _("Add a mark here"),
            lambda k: edit(mark_edits.add_mark, figure.frame.snapped_mark(x), figure.frame.target_at(point.y(), k)),
        )
        if analysis.arrangement and len(analysis.arrangement.codes) > analysis.block_count:
            entry(menu, _("One block per value"), lambda: edit(cut_edits.set_groups, []))
        if analysis.block_count > 1 and not analysis.data.table.scratch:
            entry(menu, _("Only these rows"), partial(only_block, session, block))
        if analysis.is_branching:
            entry(menu, _("Enter this block"), lambda: session.enter_node((*analysis.sandbox.path, block)))
        if not analysis.data.measure:
            entry(menu, _("Send this block to the lab"), lambda: send_block(session, block))
    return menu
