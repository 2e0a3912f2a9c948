"""The strip's right-click menu: what can be done to the thing under the pointer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._sandbox import cut_edits, mark_edits
from entropy_gui._ui import operations
from entropy_gui._ui.plots.strip_canvas import StripCanvas
from entropy_gui._ui.plots.strip_hits import Hit, Part
from entropy_gui._ui.widgets import entry, mark_icon, popup
from entropy_gui._words import _


def strip_menu(strip: StripCanvas, hit: Hit, x: float, type_cut: Callable[[], None]) -> QMenu:
    controller, figure, menu = strip.controller, strip.figure, popup(strip)
    now, edit = controller.now, controller.edit
    classes = now.data.classes
    controller.opened.connect(menu.close)

    def for_each_class(title: str, act: Callable[[int], object]) -> None:
        submenu = menu.addMenu(title)
        for k in classes.order:
            entry(submenu, classes.names[k], partial(act, k), icon=mark_icon(strip.look, classes.marks[k]))

    if hit.part in (Part.CUT, Part.CLOSE):
        controller.go(replace, selected=hit.index)
        entry(menu, _("Type the cut's value…"), type_cut)
        entry(menu, _("Remove cut"), lambda: edit(cut_edits.remove_cut))
        return menu
    if hit.part is Part.MARK:
        if hit.index not in controller.selection:
            controller.select([hit.index])
        for_each_class(_("Change class to"), lambda k: edit(mark_edits.set_class, controller.selection.tolist(), k))
        entry(menu, _("Delete selected marks"), lambda: operations.delete_marks(controller))
        menu.addSeparator()
    if now.line:
        entry(menu, _("Add a cut here"), lambda: edit(cut_edits.add_cut, figure.frame.snapped_cut(x)))
    block = figure.block_at(x)
    if block is not None:
        for_each_class(_("Add a mark here"), lambda k: edit(mark_edits.add_mark, figure.frame.snapped_mark(x), k))
        if now.arrangement and len(now.arrangement.codes) > now.block_count:
            entry(menu, _("One block per value"), lambda: edit(cut_edits.set_groups, []))
        if now.is_branching:
            entry(menu, _("Enter this block"), lambda: controller.enter((*now.sandbox.path, block)))
        entry(menu, _("Send this block to the lab"), lambda: operations.send_block(controller, block))
    return menu
