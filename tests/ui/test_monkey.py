"""Random gestures on the real window. After each, what is on screen must equal a naive recomputation."""

import math
import random
from functools import partial

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from entropy_gui._i18n import _
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._scoring.tree import Cuts
from entropy_gui._ui.session import derived
from entropy_gui._ui.views.table import model as table_module
from entropy_gui._ui.workspace import Desk
from tests import naive
from tests.naive_tree import Rules, weight
from tests.samples import MARKUP, MIXED

BLOCKING = {"open", "quit", "lesson_menu", "keys", "import"}
EXTREME = "tiny,huge,t,c\n" + "".join(
    f"{1 + i * 2e-16!r},{(i - 4) * 4e307},2024-01-01 10:00:0{i},{'abc'[i * i % 3]}\n" for i in range(9)
)


class Naive:
    """The sandbox worked out row by row from the table and its edits. A row's cells end with its number."""

    def __init__(self, analysis):
        self.sandbox = sandbox = analysis.sandbox
        data = analysis.data
        self.rules = Rules(sandbox.score, sandbox.blanks, analysis.scorer.least, sandbox.limits.two_way)
        edited = {(column, row): value for column, row, value in sandbox.edits.cells}
        held = dict(zip(data.held_out.rows.tolist(), data.held_out.each_weight.tolist(), strict=True))

        def cell(index, row):
            column = sandbox.table.columns[index]
            value = edited.get((index, row), column.values[row] if row < len(column.values) else math.nan)
            return (
                None
                if math.isnan(value)
                else float(value)
                if column.ordered
                else f"{int(value):04}"
                if value >= 0
                else None
            )

        self.all_rows = []
        for row in range(sandbox.table.row_count + sandbox.edits.added):
            cells = [*(cell(index, row) for index in range(len(sandbox.table.columns))), row]
            weighed = sandbox.weight and row < sandbox.table.row_count
            weight, outcome = (
                (cells[sandbox.weight.column] or 0 if weighed else 1) - held.get(row, 0),
                cells[sandbox.target.column],
            )
            if outcome is not None and weight > 0 and row not in sandbox.edits.removed:
                self.all_rows.append((cells, data.classes.of_row[row] if sandbox.target.is_cut else outcome, weight))
        self.rows = self.all_rows
        for split, branch in sandbox.conditions:
            self.rows = self.branches(split, self.rows)[branch]

    @staticmethod
    def blocks(split, rows):
        """Those of the rows with a value, and the blanks."""
        known, blank = ([row for row in rows if (row[0][split.feature] is None) == side] for side in (False, True))
        values = [row[0][split.feature] for row in known]
        if isinstance(split, Cuts):
            return naive.cut_blocks(values, known, split.cuts), blank
        return [[row for row, v in zip(known, values, strict=True) if int(v) in group] for group in split.groups], blank

    def branches(self, split, rows):
        blocks, blank = self.blocks(split, rows)
        if self.sandbox.blanks == "share":
            known = sum(map(weight, blocks))
            return [block + [(c, y, w * weight(block) / known) for c, y, w in blank if block] for block in blocks]
        return blocks + [blank] * split.blanks

    def best(self, feature):
        scores = [score for score, *_split in self.rules.splits(self.rows, feature)]
        uncut = [[row for row in self.rows if (row[0][feature] is None) == side] for side in (False, True)]
        return max(scores, default=self.rules.value(uncut[:1], uncut[1]))

    def weights(self, node, rows):
        below = zip(node.children, self.branches(node.split, rows) if node.split else [], strict=True)
        return [weight(rows), *(each for child, part in below for each in self.weights(child, part))]


def check(ui, chance):
    texts, analysis, session = ui.texts(), ui.analysis, ui.session
    slow = Naive(analysis)
    close = partial(pytest.approx, abs=1e-9 * (slow.rules.impurity(slow.rows) or 1))
    expected = slow.rules.value(*slow.blocks(analysis.split, slow.rows))
    assert analysis.scored.value == close(expected)
    if session.view.stage == "strip" and not analysis.sandbox.hidden:
        assert analysis.data.figure(analysis.scored.value) in texts
    tree = session.tree.value
    assert tree.weights[tree.flat.depth_first()] == pytest.approx(slow.weights(analysis.sandbox.root, slow.all_rows))
    if isinstance(ui.desk, Desk):
        score = chance.choice(session.ranking.value)
        if not slow.rules.two_way or analysis.data.column(score.feature).ordered:
            assert score.value == close(slow.best(score.feature))
        assert sorted(ui.desk.table.rows.rows.tolist()) == sorted(cells[-1] for cells, _outcome, _weight in slow.rows)


def gesture(ui, chance, files):
    window, stage = ui.window, ui.stage

    def anywhere(widget):
        return QPointF(chance.uniform(1, widget.width() - 2), chance.uniform(1, widget.height() - 2))

    def target():
        if ui.session.view.stage == "strip" and chance.random() < 0.7:
            figure = stage.figure
            places = [*figure.pills.values(), *(chip.rect for chip in figure.frame.chips)]
            marks = figure.frame.marks
            if marks and len(marks.rows) and chance.random() < 0.5:
                return ui.mark(chance.choice(marks.rows.tolist()))
            if places:
                return chance.choice(places).center() * stage.look.scale
        return anywhere(stage)

    def key(wait=True):
        keyed = [c.keys[0] for name, c in window.commands.commands.items() if c.keys and name not in BLOCKING]
        ui.keys(chance.choice(keyed + ["S", "E", "Ctrl+Z", "1", "1", "Down"] * 3), wait=wait)

    def key_during_drag():
        ui.hold(stage, target())
        ui.hover(stage, anywhere(stage))
        key()
        ui.hover(ui.stage, end := anywhere(ui.stage))
        ui.release(ui.stage, end)

    def from_menu(menu):
        action = None
        while menu is not None:
            menu.aboutToShow.emit()
            action = chance.choice([action for action in menu.actions() if not action.isSeparator()] or [None])
            menu = action and action.menu()
        if action:
            action.trigger()
        if popup := QApplication.activePopupWidget():
            popup.close()

    def menu_named(title):
        return next(action.menu() for action in window.menuBar().actions() if action.text() == _(title))

    def load():
        window.documents.open_path(chance.choice(files))
        if chance.random() < 0.4:
            ui.session.jobs.cancel("load")

    def desk_gesture():
        if isinstance(ui.desk, Desk) and ui.desk.table.isVisible():
            header = ui.desk.table.horizontalHeader()
            chance.choice(
                [
                    lambda: ui.click(header, anywhere(header)),
                    lambda: ui.click(ui.desk.table, anywhere(ui.desk.table.viewport())),
                    lambda: from_menu(ui.right_click(header, anywhere(header))),
                    lambda: from_menu(ui.desk.toolbar.target_button.menu()),
                    lambda: from_menu(menu_named("Cuts")),
                ]
            )()

    small = [example for name, example in EXAMPLES.items() if name not in ("churn", "penguins")]
    deeds = {
        key: 30,
        lambda: [key(wait=False) for _press in range(3)]: 6,
        lambda: ui.drag(stage, target(), anywhere(stage)): 14,
        lambda: ui.click(stage, target()): 6,
        lambda: ui.double_click(stage, target()): 6,
        lambda: ui.scroll(stage, anywhere(stage), chance.choice([-5, 3, 30])): 4,
        lambda: from_menu(ui.right_click(stage, target())): 5,
        key_during_drag: 4,
        desk_gesture: 10,
        load: 3,
        lambda: window.documents.open_example(chance.choice(small)): 2,
        lambda: window.player.start(chance.choice(lesson_paths())): 1,
        lambda: window.player.practise(): 1,
    }
    chance.choices(list(deeds), list(deeds.values()))[0]()


@pytest.mark.parametrize("seed", [1, 2])
def test_rough_use(ui, seed, tmp_path, monkeypatch, request):
    if seed % 2:  # everything is worked out in the background, as for a large table
        monkeypatch.setattr(derived, "INSTANT_CELLS", 0)
        monkeypatch.setattr(table_module, "_INSTANT_ROWS", 0)
    files = [tmp_path / f"{i}.csv" for i in range(4)]
    for path, text in zip(files, (MIXED, MARKUP, EXTREME, "one column\n"), strict=True):
        path.write_text(text, encoding="utf-8")
    chance, most_widgets = random.Random(seed), 0
    for _step in range(request.config.getoption("--gestures")):
        gesture(ui, chance, files)
        check(ui, chance)
        most_widgets = max(most_widgets, len(QApplication.allWidgets()))
    assert most_widgets < 400
    ui.window.documents.open_path(files[0])  # and the window is closed in the middle of it
