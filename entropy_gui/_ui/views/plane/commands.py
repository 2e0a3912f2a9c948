"""Declare the plane's commands, which choose its features, enter and split a region, and grow on the two features."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.plane_features import Pair, can_be_axis, has_plane, plane_features
from entropy_gui._sandbox.edits import region_edits
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.trees.growing import DEEPEST
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.commands.growing import reshape
from entropy_gui._ui.widgets.actions import Command, Topics
from entropy_gui._ui.widgets.controls import Entry, entry, list_with_more


class PlaneZoom(QObject):
    """The canvas uses this part of the session to tell the controls whether it is zoomed in."""

    changed = Signal(bool)


def shown_pair(session: Session) -> Pair:
    pair = plane_features(session.sandbox, session.view.against)
    assert pair is not None
    return pair


def show_pair(session: Session, pair: Pair) -> None:
    if session.sandbox.feature != pair[0]:
        session.navigate(show_feature, pair[0])
    session.set_view(stage=Stage.PLANE, against=pair[1])


def _keep_pair(session: Session, pair: Pair) -> None:
    """Fix the two features, so that those that were chosen automatically do not change during an edit."""
    if shown_pair(session) != pair:
        show_pair(session, pair)


def edit_in_plane(session: Session, change: Callable[[Sandbox], Sandbox]) -> None:
    pair = shown_pair(session)
    session.edit(change)
    _keep_pair(session, pair)


def _grow(session: Session, work: Callable[[Sandbox, Pair, Progress], tuple[Sandbox, str]]) -> None:
    pair = shown_pair(session)
    reshape(session, lambda sandbox, progress: work(sandbox, pair, progress), partial(_keep_pair, session, pair))


def split_region(session: Session) -> None:
    """Split the current region at its best cut or, while answers are hidden, in the middle of each feature in turn."""
    if not session.sandbox.hidden:
        _grow(session, region_edits.split_region)
        return
    pair, path = shown_pair(session), session.sandbox.path
    feature = pair[bool(path) and session.sandbox.conditions[-1][0].feature == pair[0]]
    edit_in_plane(session, lambda sandbox: region_edits.split_by_hand(sandbox, path, feature, None))


def grow_in_plane(session: Session, depth: int) -> None:
    _grow(session, lambda sandbox, pair, progress: region_edits.grow_in_plane(sandbox, pair, depth, progress))


def fill_growth_menu(session: Session, menu: QMenu) -> None:
    menu.addAction(_("A new tree on these two features")).setEnabled(False)
    for depth in (1, 2, 3, 4, 6, 8):
        entry(menu, _("Depth {depth}", depth=depth), partial(grow_in_plane, session, depth))
    entry(menu, _("Until nothing is left to split"), partial(grow_in_plane, session, DEEPEST))


def _listed_axes(session: Session) -> list[int]:
    data = session.analysis.data
    features = (feature for feature in session.listed_features() if can_be_axis(data, feature))
    return sorted(features, key=lambda feature: not data.table.columns[feature].ordered)


def choose_feature(session: Session, axis: int, feature: int) -> None:
    """Put a feature on an axis. Choosing the other axis's feature swaps the two."""
    pair = shown_pair(session)
    other = pair[axis] if feature == pair[1 - axis] else pair[1 - axis]
    show_pair(session, (other, feature) if axis else (feature, other))


def fill_feature_menu(session: Session, axis: int, menu: QMenu) -> None:
    name_of, current = session.analysis.data.name_of, shown_pair(session)[axis]
    choose = partial(choose_feature, session, axis)
    list_with_more(
        menu, [Entry(name_of(each), partial(choose, each), each == current) for each in _listed_axes(session)]
    )


def _next_vertical(session: Session) -> None:
    x, y = shown_pair(session)
    features = [feature for feature in _listed_axes(session) if feature != x]
    show_pair(session, (x, features[(features.index(y) + 1) % len(features)]))


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    def on_stage() -> bool:
        return session.view.stage is Stage.PLANE and has_plane(session.analysis.data)

    own = {
        "split_region": Command(
            _("Split the region"),
            partial(split_region, session),
            ("D",),
            lambda: on_stage() and not session.sandbox.node.split,
            tip=_("Split the current region where one of the two features does it best"),
        ),
        "next_vertical": Command(_("Next vertical feature"), partial(_next_vertical, session), ("Y",), on_stage),
        "swap_axes": Command(
            _("Swap the axes"), lambda: choose_feature(session, 0, shown_pair(session)[1]), ("X",), on_stage
        ),
    }
    return {_("Plane"): own}
