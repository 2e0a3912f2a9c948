"""The gestures that the monkey test chooses from."""

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from entropy_gui._i18n import _
from entropy_gui._lessons.examples import EXAMPLES, LARGER_TABLES
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._lessons.practice import EVERY_TOPIC
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.state import Target
from entropy_gui._ui.commands.scene_dialog import SceneDialog
from entropy_gui._ui.parts.add_column_menu import fill_add_column_menu
from entropy_gui._ui.parts.filter_menu import fill_rows_menu
from entropy_gui._ui.parts.target_menu import set_target
from entropy_gui._ui.views.ranking.link_list import LinkList
from entropy_gui._ui.views.shake.canvases import ShakenPlaneView, ShakenTreeView
from entropy_gui._ui.views.strip.side.panel import SidePanel
from entropy_gui._ui.views.tree.side.panel import TreePanel
from entropy_gui._ui.widgets.controls import popup
from entropy_gui._ui.workspace import Desk

BLOCKING = {"open", "quit", "lesson_menu", "keys", "import"}
SMALL_EXAMPLES = [example for name, example in EXAMPLES.items() if name not in LARGER_TABLES]
ENTRIES = ["", "0", "1", "2", "2.5", "-3", "10%", "red", "yes", "no", "2024-03-05", "<b>"]
LAB_ENTRIES = ["0", "1", "7", "0.8", "2/3", "1.5", "0:0:1", "1/2 1/4 1/4", "1 0; 0 0", "999999999999", "x"]
ODDS = {
    "only_rows": 4, "add_column": 4,
    "key": 24, "quick_keys": 4, "drag": 14, "click": 6, "double_click": 6, "scroll": 3, "context_menu": 5,
    "drag_and_escape": 3, "key_during_drag": 4,
    "table": 4, "type_cell": 4, "setting": 8, "columns": 6, "tree_menu": 6, "grow": 4, "fold": 3,
    "hold_out_and_prune": 2, "size_line": 3, "plane": 4, "button": 6, "rates": 3, "find_command": 3,
    "lab": 5, "pour": 2, "shake": 5, "link": 3, "copy": 3, "load": 5,
    "example": 2, "lesson": 1, "walkthrough": 1, "new_table": 2, "practice": 1, "scenes": 3, "measure": 6,
}  # fmt: skip


class Monkey:
    def __init__(self, ui, chance, files):
        self.ui, self.chance, self.files = ui, chance, files

    def act(self):
        (name,) = self.chance.choices(list(ODDS), list(ODDS.values()))
        print(name, "on the", self.ui.session.view.stage, "of", self.ui.analysis.data.name)  # shown after a failure
        getattr(self, name)()

    @property
    def at_desk(self):
        return isinstance(self.ui.desk, Desk)

    def anywhere(self, widget):
        return QPointF(self.chance.uniform(1, widget.width() - 2), self.chance.uniform(1, widget.height() - 2))

    def handles(self):
        """The places on the stage where a press does something special."""
        ui, stage = self.ui, self.ui.stage
        if isinstance(stage, ShakenPlaneView | ShakenTreeView):
            return []
        if ui.session.view.stage == "strip":
            frame = stage.figure.frame
            if frame.marks and len(frame.marks.rows) and self.chance.random() < 0.5:
                return [ui.mark(row) for row in frame.marks.rows.tolist()]
            rects = [*stage.figure.pills.values(), *(chip.rect for chip in frame.chips)]
            rects += [frame.blanks.rect] if frame.blanks else []
            return [rect.center() * stage.look.scale for rect in rects]
        if ui.session.view.stage == "plane" and stage.figure:
            lines = map(stage.figure.line_of, stage.figure.partition.borders)
            return [line.center() * stage.look.scale for line in lines if line is not None]
        if ui.session.view.stage == "tree" and stage.figure:
            return [stage.to_view(stage.figure.rect(entry).center()) for entry in stage.figure.shown.tolist()]
        return []

    def target(self):
        stage = self.ui.stage
        places = [place for place in self.handles() if stage.rect().contains(place.toPoint())]
        return self.chance.choice(places) if places and self.chance.random() < 0.7 else self.anywhere(stage)

    def visible(self, kind):
        return [each for each in self.ui.desk.findChildren(kind) if each.isVisible() and each.isEnabled()]

    def from_menu(self, menu):
        action = None
        while menu is not None:
            menu.aboutToShow.emit()
            usable = [action for action in menu.actions() if action.isEnabled() and not action.isSeparator()]
            action = self.chance.choice(usable or [None])
            menu = action and action.menu()
        if action:
            print("   ", action.text())
            action.trigger()
        while shown := QApplication.activePopupWidget():
            shown.close()
        if isinstance(form := QApplication.activeModalWidget(), SceneDialog):
            form.title_field.setText("Why log_2?")
            form.text_field.setPlainText(self.chance.choice(ENTRIES))
            form.answer_field.setPlainText(self.chance.choice(["", "2^n"]))
            form.accept()

    def menu(self, *titles):
        menu = self.ui.window.menuBar()
        for title in titles:
            if menu := menu and next((each.menu() for each in menu.actions() if each.text() == _(title)), None):
                menu.aboutToShow.emit()
        return menu

    def press(self, *keys, wait=True):
        print("   ", *keys)
        self.ui.keys(*keys, wait=wait)

    def enter_text(self):
        if isinstance(field := QApplication.focusWidget(), QLineEdit):
            field.selectAll()
            self.press("Delete")
            QTest.keyClicks(field, text := self.chance.choice(ENTRIES))
            print("   ", repr(text))
            self.press("Return", "Esc")

    def key(self, wait=True):
        commands = self.ui.window.commands.commands
        keyed = [command.keys[0] for name, command in commands.items() if command.keys and name not in BLOCKING]
        self.press(self.chance.choice(keyed + ["S", "E", "Ctrl+Z", "1", "1", "Down", "PgDown"] * 3), wait=wait)

    def quick_keys(self):
        for _press in range(3):
            self.key(wait=False)

    def drag(self):
        self.ui.drag(self.ui.stage, self.target(), self.anywhere(self.ui.stage))

    def drag_and_escape(self):
        stage, end = self.ui.stage, self.anywhere(self.ui.stage)
        self.ui.hold(stage, self.target())
        self.ui.hover(stage, end)
        self.press("Esc")
        self.ui.release(self.ui.stage, end)  # With nothing held, Esc may have ended a lecture.

    def click(self):
        self.ui.click(self.ui.stage, self.target())

    def double_click(self):
        self.ui.double_click(self.ui.stage, self.target())

    def scroll(self):
        self.ui.scroll(self.ui.stage, self.anywhere(self.ui.stage), self.chance.choice([-5, 3, 30]))

    def from_filler(self, fill):
        """Choose from a menu that only Explore has in sight, in either mode."""
        fill(self.ui.session, menu := popup(self.ui.window))
        menu.popup(self.ui.window.pos())
        self.from_menu(menu)

    def only_rows(self):
        self.from_filler(fill_rows_menu)

    def add_column(self):
        self.from_filler(fill_add_column_menu)

    def context_menu(self):
        self.from_menu(self.ui.right_click(self.ui.stage, self.target()))

    def key_during_drag(self):
        ui = self.ui
        ui.hold(ui.stage, self.target())
        ui.hover(ui.stage, self.anywhere(ui.stage))
        self.key()
        ui.hover(ui.stage, end := self.anywhere(ui.stage))
        ui.release(ui.stage, end)

    def table(self):
        if self.at_desk and self.ui.desk.table.isVisible():
            part = self.chance.choice([self.ui.desk.table, self.ui.desk.table.horizontalHeader()])
            if self.chance.random() < 0.5:
                self.ui.click(part, self.anywhere(part.viewport()))
            else:
                self.from_menu(self.ui.right_click(part, self.anywhere(part.viewport())))

    def type_cell(self):
        if self.ui.session.view.stage == "grid":
            self.type_in_grid()
        elif self.at_desk and (table := self.ui.desk.table).isVisible():
            self.ui.double_click(table, self.anywhere(table.viewport()))
            self.enter_text()

    def type_in_grid(self):
        for _cell in range(8):
            for letter in self.chance.choice(ENTRIES):
                QTest.keyClick(self.ui.window.windowHandle(), letter)
            self.press(self.chance.choice(["Tab", "Tab", "Return"]))

    def new_table(self):
        self.press("Ctrl+Shift+N")
        self.type_in_grid()

    def setting(self):
        self.from_menu(self.menu(*self.chance.choice([("Edit", "Target"), ("Cuts",), ("Cuts", "Score")])))

    def measure(self):
        """Explain the last column as a number, and drag a dot."""
        columns = self.ui.session.sandbox.table.columns
        if columns[-1].kind is Kind.NUMERIC and not columns[-1].ignored:
            set_target(self.ui.session, Target(len(columns) - 1), measured=True)
            self.press("1")
            self.drag()

    def columns(self):
        """Search or sort the Columns view, and choose from a column's menu."""
        self.press("6")
        if self.ui.session.view.stage == "columns":
            view = self.ui.stage
            view.search.find(self.chance.choice(["", "", "", "e", "no such name"]))
            self.ui.click(view.headings, self.anywhere(view.headings))
            self.from_menu(self.ui.right_click(view.list, self.anywhere(view.list)))

    def tree_menu(self):
        self.from_menu(self.menu("Tree"))

    def grow(self):
        self.press("2", *self.chance.choice(["Z", "GG", "GGG", "Z]"]))

    def fold(self):
        self.press("2", "E", self.chance.choice(["Shift+O", "Shift+T", "Shift+F", "*"]))

    def hold_out_and_prune(self):
        self.from_menu(self.menu("Tree", "Hold out"))
        self.press("G", "G", *[self.chance.choice(["Ctrl+Shift+G", "Ctrl+Shift+P"])] * 3)

    def size_line(self):
        self.press("2")
        side = self.ui.desk.sides.get("tree") if self.at_desk else None
        box = self.chance.choice([side.size_box, side.gains]) if isinstance(side, TreePanel) else None
        if box and side.tabs[box].isVisible():
            self.ui.press(side.tabs[box].text())
            self.ui.drag(box.curve, self.anywhere(box.curve), self.anywhere(box.curve))

    def plane(self):
        self.press("3")
        self.double_click()
        self.drag()

    def button(self):
        buttons = [each for each in self.visible(QAbstractButton) if each.text() and "…" not in each.text()]
        buttons = [each for each in buttons if "Ctrl+K" not in each.text()]
        if button := self.chance.choice(buttons or [None]):
            print("   ", button.text())
            if menu := getattr(button, "menu", lambda: None)():
                self.from_menu(menu)
            else:
                self.ui.click(button, QPointF(8, button.height() / 2))
                self.from_menu(QApplication.activePopupWidget())

    def find_command(self):
        words = ["study", "explore", "gini", "cut", "prune", "grow one", "hold out 30", "latex", "no such thing"]
        self.ui.window.commands["find_command"].trigger()
        listed = QApplication.activeModalWidget()
        QTest.keyClicks(listed.field, self.chance.choice(words) + "\r")
        listed.close()
        self.from_menu(QApplication.activePopupWidget())

    def rates(self):
        self.ui.session.set_view(shakes=0)  # Shake's panel would be in their place
        self.press("1", self.chance.choice("WK"))
        if self.at_desk and isinstance(side := self.ui.desk.sides.get("strip"), SidePanel):
            for part in (side.best_k.least, side.best_k.plot, side.rates.table):
                if part and part.isVisible():
                    self.ui.click(part, self.anywhere(part))
                    self.enter_text()

    def lab(self):
        """Fill a bag or the joint table, and draw from it, question it or drag in it."""
        if self.ui.session.mode != "study":
            return
        self.press("4", *self.chance.choices(["Shift+L", "Shift+L", "Q", "]", "[", "D", "D", "Shift+Up"], k=4))
        if self.ui.session.view.stage == "lab":
            field = self.chance.choice(self.ui.stage.figure.fields())
            self.ui.click(self.ui.stage, field.box.center() * self.ui.stage.look.scale)
            self.ui.type(self.chance.choice(LAB_ENTRIES))
            is_editing = self.ui.session.view.stage == "lab" and self.ui.stage.editor.line.isVisible()
            self.press(*["Esc"] if is_editing else [], "D")
            self.drag()

    def shake(self):
        """Shake a view, work on while it is shaken, and usually put Shake away again."""
        self.press(self.chance.choice("123"), *"T" * self.chance.randint(1, 6), wait=self.chance.random() < 0.5)
        self.ui.settle()
        if isinstance(stage := self.ui.stage, ShakenPlaneView):
            self.ui.drag(stage.chart, self.anywhere(stage.chart), self.anywhere(stage.chart))
            self.press("Ctrl+B")
        self.chance.choice([self.key, self.drag, self.copy])()
        if self.chance.random() < 0.7:
            self.press("Esc")

    def pour(self):
        self.press("G", "2", "D")

    def link(self):
        """Of a feature or a pair."""
        for listed in self.visible(LinkList)[-1:]:
            links = [link for row in range(listed.model().rowCount()) for link in listed.links(row)]
            self.ui.click(listed, self.chance.choice(links).rect.center() if links else self.anywhere(listed))

    def copy(self):
        self.from_menu(self.menu("Edit", "Copy"))

    def load(self):
        self.ui.window.documents.open_path(self.chance.choice(self.files))
        if self.chance.random() < 0.2:
            self.ui.session.jobs.cancel("load")

    def example(self):
        self.ui.window.documents.open_example(self.chance.choice(SMALL_EXAMPLES))

    def lesson(self):
        self.ui.window.player.start(self.chance.choice(lesson_paths()))

    def practice(self):
        self.ui.window.player.practise(EVERY_TOPIC)

    def scenes(self):
        self.from_menu(self.menu("Lecture"))

    def walkthrough(self):
        self.from_menu(self.menu("Tree", "Work the whole tree"))
        self.ui.settle()
        self.press("PgDown", "PgDown", self.chance.choice(["PgUp", "PgDown"]))
