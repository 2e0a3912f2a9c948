"""Define what a view offers the window. Each view declares its record as `VIEW`, in its `declaration.py`."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import Mode, View
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.actions import Actions, MenuItems, Topics
from entropy_gui._ui.widgets.side_panel import Said


class ViewRecord(Frozen, kw_only=True):
    """Describe a view's share of the commands, menus and exports. Its plain strings are marked with N_."""

    picture: Callable[[Analysis, View, bool], Picture]  # the last is for the colour-blind-safe palette
    picture_name: str
    has_chart: bool = False  # a chart needs a widget, so its picture is painted on the interface thread
    commands: Callable[[Session, Callable[[], Canvas]], Topics] = lambda _session, _canvas_on_stage: {}
    menus: Callable[[Session], Mapping[str, MenuItems]] = lambda _session: {}  # by title: an existing menu's, or new
    applies: Callable[[Analysis], bool] = lambda _analysis: True  # if not, its tab and its picture are not offered
    of_table: bool = True  # it is about the open table, which is shown under it


class StageView(ViewRecord, kw_only=True):
    """Describe a view with a tab in the middle of the window."""

    title: str
    key: str
    canvas: Callable[[Session, Look], Canvas]
    side_panel: Callable[[Session, Look], QWidget] | None  # without one, the view takes the window's whole width
    controls: Callable[[Session, Look, Actions], list[QWidget]]  # beside the tabs
    tools: Callable[[Session, Actions], list[QWidget]] = lambda _session, _actions: []  # before the controls
    main_command: Callable[[Session], str] = lambda _session: ""  # the toolbar's main button in Study
    borrowed_keys: str = ""  # names of other views' commands that F1 lists for this view too
    mode: Mode | None = None  # the one mode in which its tab is in sight
    hint: Callable[[Session], str]
    lecture_headline: Callable[[Session], Said]
    lecture_keys: Callable[[Session], list[str]]
    lecture_caption: Callable[[Session], str] = lambda _session: ""  # takes the place of the keys
    stands_apart: Callable[[Analysis], bool] = lambda _analysis: False  # then no number of the table is beside it
    tree_below: bool = False  # the small tree can take the table's place under it
