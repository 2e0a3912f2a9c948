"""Random gestures on the real window. After each, what is on screen must equal a naive recomputation."""

import math
import random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._scoring.tree import Cuts
from entropy_gui._ui.session import derived
from entropy_gui._ui.views.table import model as table_module
from entropy_gui._ui.workspace import Desk
from tests import naive
from tests.samples import MARKUP, MIXED

BLOCKING = {"open", "quit", "lesson_menu", "keys", "import"}
EXTREME = "tiny,huge,t,c\n" + "".join(
    f"{1 + i * 2e-16!r},{(i - 4) * 4e307},2024-01-01 10:00:0{i},{'abc'[i * i % 3]}\n" for i in range(9)
)


class Naive:
    """The sandbox worked out row by row from the table and its edits."""

    def __init__(self, analysis):
        sandbox = self.sandbox = analysis.sandbox
        self.cells = {(column, row): value for column, row, value in sandbox.edits.cells}
        skipped = {*sandbox.edits.removed, *(int(row) for part in analysis.data.held_out for row in part)}
        cells = [self.value(sandbox.target.column, row) for row in range(sandbox.table.row_count + sandbox.edits.added)]
        self.label = analysis.data.classes.of_row.tolist() if sandbox.target.quantiles else cells
        self.all_rows = [row for row, cell in enumerate(cells) if not math.isnan(cell) and row not in skipped]
        self.rows, node = self.all_rows, sandbox.root
        for branch in sandbox.path:
            self.rows, node = self.parts(node.split, self.rows)[branch], node.children[branch]

    def value(self, index, row):
        column = self.sandbox.table.columns[index]
        value = self.cells.get((index, row), column.values[row] if row < len(column.values) else math.nan)
        return float(value) if column.ordered or value >= 0 else math.nan

    def parts(self, split, rows):
        values = [self.value(split.feature, row) for row in rows]
        if isinstance(split, Cuts):
            return naive.cut_blocks(values, rows, split.cuts)
        return [[row for row, value in zip(rows, values, strict=True) if value in group] for group in split.groups]

    def score(self, parts):
        blocks = [[self.label[row] for row in part] for part in parts]
        return naive.score_blocks(blocks, self.sandbox.score, len(self.rows) - sum(map(len, parts)))

    def best(self, feature):
        values = [self.value(feature, row) for row in self.rows]
        if self.sandbox.table.columns[feature].ordered:
            lows = sorted({value for value in values if not math.isnan(value)})[:-1]
            return max((self.score(naive.cut_blocks(values, self.rows, [low])) for low in lows), default=0)
        return self.score([[r for r, v in zip(self.rows, values, strict=True) if v == value] for value in set(values)])

    def sizes(self, node, rows):
        below = zip(node.children, self.parts(node.split, rows) if node.split else [], strict=True)
        return [len(rows), *(size for child, part in below for size in self.sizes(child, part))]


def check(ui, chance):
    texts, analysis, session = ui.texts(), ui.analysis, ui.session
    slow = Naive(analysis)
    expected = slow.score(slow.parts(analysis.split, slow.rows))
    assert analysis.scored.value == pytest.approx(expected, abs=1e-9)
    if session.view.stage == "strip" and not analysis.sandbox.hidden:
        headline = ui.desk.sides["strip"].headline if isinstance(ui.desk, Desk) else ui.desk.stage.headline
        assert (headline.number in texts, float(headline.number)) == (True, pytest.approx(expected, abs=5.1e-5))
    assert [basket.counts.sum() for basket in session.tree.value.baskets.values()] == slow.sizes(
        analysis.sandbox.root, slow.all_rows
    )
    if isinstance(ui.desk, Desk):
        feature = chance.choice(analysis.data.features)
        assert ui.desk.features.model.worths[feature].value == pytest.approx(slow.best(feature), abs=1e-9)
        assert sorted(ui.desk.table.rows.rows.tolist()) == slow.rows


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
                ]
            )()

    small = [example for name, example in EXAMPLES.items() if name not in ("churn", "penguins")]
    deeds = {
        key: 30,
        lambda: [key(wait=False) for _ in range(3)]: 6,
        lambda: ui.drag(stage, target(), anywhere(stage)): 14,
        lambda: ui.click(stage, target()): 6,
        lambda: ui.double_click(stage, target()): 6,
        lambda: ui.scroll(stage, anywhere(stage), chance.choice([-5, 3, 30])): 4,
        lambda: from_menu(ui.right_click(stage, target())): 5,
        key_during_drag: 4,
        desk_gesture: 10,
        load: 3,
        lambda: window.documents.open_example(chance.choice(small)): 2,
        lambda: window.player.start(chance.choice([None, *lesson_paths()])): 1,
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
