"""Show the row of buttons at the top of the lab: its pages, and what can be done on the current one."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFrame, QMenu, QWidget

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import N_, _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.edits.lab import is_from_strip
from entropy_gui._sandbox.lab import joint, questions
from entropy_gui._sandbox.lab.bags import MAX_OUTCOMES
from entropy_gui._sandbox.lab.draws import MAX_DRAWS, start_again
from entropy_gui._sandbox.state import Lab, LabPage, Stage
from entropy_gui._ui.parts.held_back import HeldBack
from entropy_gui._ui.parts.to_lab import can_send, edit_lab, send_block
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.lab.drawing_run import DrawingRun, show_lab
from entropy_gui._ui.widgets.controls import STRETCH, button, frame, list_choices, menu_button, row, tooltip

PAGE_TITLES = {
    LabPage.BAG: N_("Bag"),
    LabPage.DRAW: N_("Draws"),
    LabPage.QUESTIONS: N_("Questions"),
    LabPage.JOINT: N_("Joint table"),
}
MANY_DRAWS = 1000
_ROOM_FOR_BUTTONS = 10  # of the fullest page, in heights of a button, so that it grows with the type


def turn_to(session: Session, page: LabPage) -> None:
    show_lab(session, replace(session.sandbox.lab, page=page, shows_entropy=True))


def _at_once_text(count: int) -> str:
    return _("One draw at a time") if count == 1 else _("{n} draws at a time", n=count)


class PageBar(QFrame):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._tabs = {
            page: button(_(title), partial(turn_to, session, page), "page") for page, title in PAGE_TITLES.items()
        }
        for each in self._tabs.values():
            each.setCheckable(True)
        run = session.part(DrawingRun)
        self._draw_one = button(_("Draw one"), partial(run.start, 1), "primary")
        self._draw_many = button(_("Draw {n}", n=MANY_DRAWS), partial(run.start, MANY_DRAWS))
        self._clear = button(_("Clear"), lambda: show_lab(session, start_again(self._lab)), "quiet")
        self._ask = button(_("Ask"), lambda: show_lab(session, questions.ask(self._lab)), "primary")
        self._at_once = menu_button(_at_once_text(1), self._fill_at_once, "quiet")
        self._from_strip = button(_("From the strip"), lambda: edit_lab(session, replace(self._lab, joint=())), "quiet")
        for each, key in ((self._draw_one, "D"), (self._draw_many, "Shift+D"), (self._ask, "D")):
            each.setToolTip(tooltip(f"{each.text()} ({key})"))
        self._fill = button(_("Fill from the strip"), partial(send_block, session, None), "quiet")
        sizes = [
            menu_button(_("Values of Y"), partial(self._fill_sizes, 0), "quiet"),
            menu_button(_("Values of X"), partial(self._fill_sizes, 1), "quiet"),
        ]
        self._groups = {
            LabPage.BAG: frame(row(HeldBack(session, Control.OPTIONS, self._fill)), "plain"),
            LabPage.DRAW: frame(row(self._clear, self._draw_many, self._draw_one), "plain"),
            LabPage.QUESTIONS: frame(row(self._at_once, self._ask), "plain"),
            LabPage.JOINT: frame(row(HeldBack(session, Control.OPTIONS, self._from_strip, *sizes, spacing=2)), "plain"),
        }
        self._tab_row = HeldBack(session, Control.OPTIONS, *self._tabs.values(), spacing=2)
        self.setObjectName("plain")
        self._halves = row(row(self._tab_row, STRETCH), row(STRETCH, *self._groups.values()), margins=(8, 2, 8, 2))
        self.setLayout(self._halves)
        session.changed.connect(self._follow)
        self._follow()

    def fit_to(self, width: int) -> int:
        """Put the buttons under the tabs if one row is too narrow for both, and return the height that is needed.

        It is the same on every page, and follows a lecture's larger type.
        """
        button_size = self._draw_one.sizeHint()
        tabs_width = self._tab_row.sizeHint().width()
        is_narrow = not self._tab_row.isHidden() and width < tabs_width + _ROOM_FOR_BUTTONS * button_size.height()
        self._halves.setDirection(QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight)
        return (2 if is_narrow else 1) * (button_size.height() + 6)

    @property
    def _lab(self) -> Lab:
        return self._session.sandbox.lab

    def _fill_at_once(self, menu: QMenu) -> None:
        lab = self._lab
        texts = {count: _at_once_text(count) for count in range(1, questions.most_at_once(lab) + 1)}
        list_choices(menu, texts, lambda count: show_lab(self._session, replace(lab, at_once=count)), lab.at_once)

    def _fill_sizes(self, axis: int, menu: QMenu) -> None:
        table = joint.joint_table_of(self._session.analysis)

        def resize(count: int) -> None:
            rows, columns = (count if each == axis else size for each, size in enumerate(table.cells.shape))
            try:
                edit_lab(self._session, joint.resize(self._lab, table, rows, columns))
            except UserError as error:
                self._session.errors.report(error)

        list_choices(menu, {n: str(n) for n in range(2, MAX_OUTCOMES + 1)}, resize, table.cells.shape[axis])

    def _follow(self) -> None:
        if self._session.view.stage is not Stage.LAB:
            return
        lab = self._lab
        for page, each in self._tabs.items():
            each.setChecked(page is lab.page)
        for page, group in self._groups.items():
            group.setVisible(page is lab.page)
        self._clear.setVisible(lab.draws > 0)
        for each in (self._draw_one, self._draw_many):
            each.setEnabled(lab.draws < MAX_DRAWS)
        if lab.page is LabPage.BAG:
            self._fill.setVisible(can_send(self._session) and not is_from_strip(self._session.analysis))
        elif lab.page is LabPage.QUESTIONS:
            at_once, is_over = min(lab.at_once, questions.most_at_once(lab)), questions.is_found(lab)
            self._at_once.setText(_at_once_text(at_once))
            self._at_once.setVisible(questions.most_at_once(lab) > 1)
            self._ask.setText(_("Play again") if is_over and lab.game.asked else _("Ask"))
            self._ask.setEnabled(at_once == 1 and (lab.game.asked > 0 if is_over else questions.can_ask(lab)))
        elif lab.page is LabPage.JOINT:
            self._from_strip.setVisible(bool(lab.joint) and joint.strip_fits(self._session.analysis))
