"""What the window shows, against the sandbox worked out row by row."""

import math
import operator
from functools import partial

import pytest

from entropy_gui._files import saved
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.analysis.shakes import shakes_of
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.shaking import gesture
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._scoring.trees.tree import Cuts
from entropy_gui._ui.session.shaker import strip_shakes
from entropy_gui._ui.workspace import Desk
from tests import naive
from tests.naive_tree import Rules, weight


def mean(rows):
    return sum(y * w for _cells, y, w in rows) / weight(rows)


COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def passes(sandbox, row):
    """Whether a row meets the filters. A row that was added always does."""
    alternatives = {}
    for each in sandbox.filters if row < sandbox.table.row_count else ():
        column = sandbox.table.columns[each.column]
        value = column.values[row]
        value = None if math.isnan(value) or (value < 0 and not column.ordered) else value
        if each.comparison == "=":
            alternatives[each.column] = alternatives.get(each.column) or value == each.value
        elif each.comparison == "!=":
            if value == each.value:
                return False
        elif not (each.or_blank if value is None else COMPARISONS[each.comparison](value, each.value)):
            return False
    return all(alternatives.values())


class Naive:
    """The sandbox worked out row by row from the table and its edits. A row's cells end with its number."""

    def __init__(self, analysis):
        self.sandbox = sandbox = analysis.sandbox
        data = analysis.data
        self.rules = Rules(sandbox.score, sandbox.blanks, analysis.scorer.minimum_size, sandbox.limits.two_way)
        edited = {(column, row): value for column, row, value in sandbox.edits.cells}
        held = dict(zip(data.held_out.rows.tolist(), data.held_out.each_weight.tolist(), strict=True))

        def cell(index, row):
            column = data.column(index) if sandbox.table.columns[index].formula else sandbox.table.columns[index]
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
            if outcome is not None and weight > 0 and row not in sandbox.edits.removed and passes(sandbox, row):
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
        if split.blanks_join is not None:
            blocks[split.blanks_join] += blank
        return [*blocks, blank] if split.blanks else blocks

    def best(self, feature):
        scores = [score for score, *_split in self.rules.splits(self.rows, feature)]
        uncut = [[row for row in self.rows if (row[0][feature] is None) == side] for side in (False, True)]
        return max(scores, default=self.rules.value(uncut[:1], uncut[1]))

    def weights(self, node, rows):
        below = zip(node.children, self.branches(node.split, rows) if node.split else [], strict=True)
        return [weight(rows), *(each for child, part in below for each in self.weights(child, part))]

    def result(self):
        """The training accuracy or squared error, if no row is shared out."""

        def loss(node, rows):
            parts = self.branches(node.split, rows) if node.split else []
            below = sum(loss(child, part) for child, part in zip(node.children, parts, strict=True))
            gone = {cells[-1] for part in parts for cells, _y, _w in part}
            if not (resting := [row for row in rows if row[0][-1] not in gone]):
                return below
            if self.rules.score == "variance":
                return below + sum(w * (y - mean(rows)) ** 2 for _cells, y, w in resting)
            sums = {y: weight([row for row in rows if row[1] == y]) for _cells, y, _w in rows}
            winners = [y for y in sums if sums[y] >= max(sums.values()) * (1 - 1e-9)]
            if len(winners) > 1 and parts:
                return math.nan  # it depends on who wins the tie
            return below + weight([row for row in resting if row[1] != winners[0]])

        lost = loss(self.sandbox.root, self.all_rows)
        return lost if self.rules.score == "variance" else 1 - lost / weight(self.all_rows)


def check_rates(ui, blocks):
    data, table = ui.analysis.data, ui.desk.sides["strip"].rates.table
    if not table.isVisible() or data.event is None or data.measure:
        return
    event = data.event if data.target.is_cut else data.classes.cell_values[data.event]
    event = event if data.column(data.target.column).ordered else f"{int(event):04}"
    texts = " ".join(ui.texts(table))
    for block in filter(None, blocks[:3]):
        rate = weight([row for row in block if row[1] == event]) / weight(block)
        assert any(percent(rate * error) in texts for error in (1, 1 - 1e-9, 1 + 1e-9))


def check_tree(tree, slow):
    assert tree.weights[tree.flat.depth_first()] == pytest.approx(slow.weights(slow.sandbox.root, slow.all_rows))
    if slow.all_rows and slow.rules.blanks != "share" and not math.isnan(result := slow.result()):
        assert tree.training.result == pytest.approx(result, abs=1e-9)


def check(ui, chance):
    texts, analysis, session = ui.texts(), ui.analysis, ui.session
    slow = Naive(analysis)
    close = partial(pytest.approx, abs=1e-9 * (slow.rules.impurity(slow.rows) or 1))
    blocks, blank = slow.blocks(analysis.split, slow.rows)
    if analysis.scorer.blanks == "join":  # the strip may show a split of the tree, whose blanks were placed earlier
        blocks, blank = slow.branches(analysis.split, slow.rows), []
    assert analysis.scored.value == close(slow.rules.value(blocks, blank))
    scene = ui.window.scenes.current
    is_text_alone = scene is not None and scene.words.alone
    shows_answers = session.view.stage == "strip" and not (analysis.sandbox.hidden or is_text_alone)
    is_shaken = gesture.is_shaken(session.sandbox, session.view)
    if shows_answers and not (ui.window.player.step or is_shaken):  # these two put the score away
        has_rates = shows_rates(analysis.sandbox, session.view) and not ui.window.lecture
        asked = analysis.scored.value if has_rates or len(analysis.scored.parts) > 1 else analysis.scored.before
        score = analysis.data.figure(asked)
        assert any(score in text or brief_figure(asked, score) in text for text in texts)
    check_tree(session.tree.value, slow)
    if isinstance(ui.desk, Desk):
        score = chance.choice(session.ranking.value)
        if not slow.rules.two_way or analysis.data.column(score.feature).ordered:
            assert score.value == close(slow.best(score.feature))
        assert sorted(ui.desk.table.rows.rows.tolist()) == sorted(cells[-1] for cells, _outcome, _weight in slow.rows)
        if shows_answers and not is_shaken:
            check_rates(ui, blocks)
    if shaken := strip_shakes(session):
        check_shakes(shaken, session)


def check_shakes(shaken, session):
    """The shakes on screen are those of the present state, and not of an earlier one."""
    assert shaken.count == session.view.shakes
    fresh = shakes_of(replace(session.sandbox, cache=Cache())).first(1)[0]
    assert shaken.stability.shakes[0].scores == pytest.approx(fresh.scores)


def check_saving(ui, path):
    """What is on screen is saved without a repair, and opens as the same state."""
    sandbox, view = ui.session.sandbox, ui.session.view
    assert saved.save(path, sandbox, view) == ()
    again = saved.load_contents(path)
    assert (replace(again.sandbox, table=sandbox.table, edits=sandbox.edits), again.view) == (sandbox, view)
    assert repr(again.sandbox.edits) == repr(sandbox.edits)  # a blanked cell is NaN, which equals nothing
