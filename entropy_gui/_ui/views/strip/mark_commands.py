"""Declare the commands that add, flip, move and delete marks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits import cut_edits, mark_edits
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.actions import Actions, Command
from entropy_gui._ui.widgets.controls import entry, list_in_menu, mark_icon

_LISTED_CLASSES = 6  # more go into a menu of their own


def delete_marks(session: Session) -> None:
    session.edit(mark_edits.delete_marks, session.selection.rows.tolist())


def delete(session: Session) -> None:
    """Delete the selected marks or, if there are none, the selected cut."""
    if len(session.selection.rows):
        delete_marks(session)
    else:
        session.edit(cut_edits.remove_cut)


def place_next_class(session: Session) -> None:
    order = session.analysis.data.classes.order
    session.placing_class.set(
        order[0 if session.placing_class.value is None else (order.index(session.placing_class.value) + 1) % len(order)]
    )


def nudge_mark(session: Session, direction: int) -> None:
    session.edit(mark_edits.nudge_mark, int(session.selection.rows[0]), direction)


def mark_commands(session: Session) -> dict[str, Command]:
    def selected() -> int:
        return len(session.selection.rows)

    return {
        "flip": Command(
            _("Flip selected marks"),
            lambda: session.edit(mark_edits.set_class, session.selection.rows.tolist()),
            ("F",),
            lambda: selected() and not session.analysis.data.measure,
        ),
        "delete": Command(
            _("Delete the marks, or the cut"),
            partial(delete, session),
            ("Del",),
            lambda: selected() or session.analysis.cuts,
        ),
        "delete_marks": Command(_("Delete selected marks"), partial(delete_marks, session), enabled=selected),
        "place": Command(_("Add marks, or the next class"), partial(place_next_class, session), ("A",)),
        "nudge_left": Command(
            _("Move the mark left"), partial(nudge_mark, session, -1), (",",), lambda: selected() == 1
        ),
        "nudge_right": Command(
            _("Move the mark right"), partial(nudge_mark, session, 1), (".",), lambda: selected() == 1
        ),
    }


def list_classes(session: Session, look: Look, menu: QMenu, choose: Callable[[int], object]) -> None:
    classes = session.analysis.data.classes

    def add(own: QMenu, place: int) -> None:
        k = classes.order[place]
        entry(own, classes.names[k], partial(choose, k), icon=mark_icon(look, classes.marks[k]))

    list_in_menu(menu, [classes.names[k] for k in classes.order], add)


def fill_marks_menu(session: Session, look: Look, actions: Actions, menu: QMenu) -> None:
    classes = session.analysis.data.classes
    if len(classes.order) > _LISTED_CLASSES:
        list_classes(session, look, menu.addMenu(_("Add by clicking")), session.placing_class.set)
    else:
        for k in classes.order:
            text, icon = _("Add “{name}” by clicking", name=classes.names[k]), mark_icon(look, classes.marks[k])
            entry(menu, text, partial(session.placing_class.set, k), icon=icon)
    actions.add_to(menu, "| delete_marks revert" if session.analysis.data.measure else "| flip delete_marks revert")
    if session.sandbox.table.scratch:
        actions.add_to(menu, "| blank_strip random_strip typed_strip")
