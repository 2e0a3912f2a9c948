"""Fill the Target menu, and carry out the choice of a target or a weight."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from entropy_gui._errors import UserError
from entropy_gui._files.settings.menu_entries import Place
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.classes import MAX_CLASSES
from entropy_gui._sandbox.data.dataset import is_target_in_doubt, target_guess_of
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.roles import value_count
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.data.weights import holds_counts, is_named_like_a_count
from entropy_gui._sandbox.edits import setting_edits, table_edits
from entropy_gui._sandbox.state import Mode, Stage, Target, Weight
from entropy_gui._ui.parts.setting_menus import add_settings
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry

_LISTED_COLUMNS = 9


class TargetQuestion(QObject):
    """The Columns view asks which column is the target while the guess is doubtful, or when the user wants another."""

    changed = Signal()
    settled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked_from: Stage | None = None
        session.opened.connect(self._forget)
        session.changed.connect(self._forget_if_left)

    @property
    def is_open(self) -> bool:
        return self._asked_from is not None or is_target_in_doubt(self._session.sandbox)

    def ask(self) -> None:
        asked_from = self._session.view.stage
        self._session.set_view(stage=Stage.COLUMNS)
        self._asked_from = asked_from
        self.changed.emit()

    def settle(self) -> None:
        """Close the question, and go back to the view from which it was asked. A student goes on to the strip."""
        session, back = self._session, self._asked_from
        self._forget()
        if session.view.stage is Stage.COLUMNS:
            session.set_view(stage=back or (Stage.STRIP if session.mode is Mode.STUDY else Stage.COLUMNS))
        self.changed.emit()
        self.settled.emit()

    def _forget(self) -> None:
        self._asked_from = None

    def _forget_if_left(self) -> None:
        if self._session.view.stage is not Stage.COLUMNS:
            self._forget()


def _after_choosing(session: Session) -> None:
    session.part(TargetQuestion).settle()
    session.show_best_feature()


def keep_target(session: Session) -> None:
    """Confirm the target as it stands."""
    if session.sandbox.target_guessed:
        session.edit(partial(replace, target_guessed=False))
    session.part(TargetQuestion).settle()


def choose_target(session: Session, index: int) -> None:
    session.edit_setting(table_edits.choose_target, index, then=partial(_after_choosing, session))


def set_target(session: Session, target: Target, measured: bool = False) -> None:
    session.edit_setting(table_edits.set_target, target, measured, then=partial(_after_choosing, session))


def weigh_by(session: Session, index: int | None) -> None:
    """Weigh the rows by a column, or by none. One of whole numbers that is named like a count is taken as a count."""
    weight = None
    if index is not None:
        column = session.sandbox.table.columns[index]
        weight = Weight(index, column.ordered and is_named_like_a_count(column) and holds_counts(column.values))
    session.edit_setting(setting_edits.set_weight, weight, then=session.show_best_feature)


def _ask_threshold(session: Session, menu: QMenu) -> None:
    index = session.sandbox.target.column
    column = session.analysis.data.column(index)
    question = _("Rows up to this value are one class, and the rest the other:")
    if text := dialogs.ask_text(menu.parentWidget() or menu, column.name, question):
        if (value := parse_value(column, text)) is None:
            session.errors.report(
                UserError(_("“{text}” is not a valid value of “{name}”.", text=text, name=column.name))
            )
        else:
            set_target(session, Target(index, threshold=value))


def _add_kinds_of_target(session: Session, menu: QMenu) -> None:
    target, measured = session.sandbox.target, session.analysis.score.measured
    column, plain = session.sandbox.table.columns[target.column], Target(target.column)
    if not (measured or target.is_cut or (column.ordered and value_count(column, 2) > 2)):
        return
    if column.kind is Kind.NUMERIC:
        entry(menu, _("As a number"), partial(set_target, session, plain, True), measured)
    entry(
        menu, _("Cut at the median"), partial(set_target, session, replace(plain, quantiles=2)), target.quantiles == 2
    )
    quantiles = menu.addMenu(_("Cut into quantiles"))
    for n in (3, 4, 5, 10):
        entry(quantiles, str(n), partial(set_target, session, replace(plain, quantiles=n)), target.quantiles == n)
    entry(menu, _("Cut at a value…"), partial(_ask_threshold, session, menu), target.threshold is not None)
    if value_count(column, MAX_CLASSES) <= MAX_CLASSES:
        entry(menu, _("Each value is a class"), partial(set_target, session, plain), not (measured or target.is_cut))
    menu.addSeparator()


def _add_columns(session: Session, menu: QMenu) -> None:
    """List every column if there are few. Otherwise list the likely targets, and leave the rest to the Columns view."""
    sandbox, current = session.sandbox, session.sandbox.target.column
    usable = [index for index, column in enumerate(sandbox.table.columns) if not column.ignored]
    is_short = len(usable) + len(menu.actions()) <= _LISTED_COLUMNS
    listed = usable if is_short else dict.fromkeys([current, *target_guess_of(sandbox).likely])
    for index in listed:
        choose = partial(keep_target, session) if index == current else partial(choose_target, session, index)
        entry(menu, session.analysis.data.name_of(index), choose, index == current)
    if not is_short:
        entry(menu, _("Another column…"), session.part(TargetQuestion).ask)


def fill_target_menu(session: Session, menu: QMenu) -> None:
    data, target = session.analysis.data, session.sandbox.target
    _add_kinds_of_target(session, menu)
    _add_columns(session, menu)
    menu.addSeparator()
    add_settings(session, menu, Place.CLASSES)
    if not data.measure:
        swapped = replace(target, swapped=not target.swapped)
        entry(menu, _("Swap cross and circle"), lambda: session.edit_setting(partial(replace, target=swapped)))
