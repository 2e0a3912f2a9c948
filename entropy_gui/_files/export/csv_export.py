"""Write the ranking, and the table with the tree's answers, as CSV that a spreadsheet opens safely."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import BinaryIO

import numpy as np

from entropy_gui._files.export.spreadsheet import inert, with_filter, write_csv
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.decision_list import Ending, decision_list, leaf_rule
from entropy_gui._sandbox.analysis.node_data import node_data_of, ranking_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.formatting import cell_text, number_text, value_text
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.chance import ranking_remarks
from entropy_gui._sandbox.text.rules import condition_texts
from entropy_gui._scoring.arrays import Floats, Indices, Values
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.fitted_tree import majority
from entropy_gui._scoring.trees.routing import Visits

_CELLS_AT_ONCE = 200_000
_Cells = Callable[[Indices], list[str]]  # a column's text in some rows, safe for a spreadsheet


def write_ranking(file: BinaryIO, sandbox: Sandbox, view: View, progress: Progress = unwatched) -> None:
    node = node_data_of(sandbox)
    data, rows = node.data, [[_("Feature"), _(SCORES[sandbox.score].name), _("Best cut"), _("Blanks"), _("Remark")]]
    remarks = ranking_remarks(sandbox, view, progress)
    for score in ranking_of(sandbox, progress):
        cut = "" if score.cut is None else data.cut_text(score.feature, score.cut)
        remark = remarks[score.feature]
        rows.append([data.name_of(score.feature), number_text(score.value), cut, str(score.blank_rows), remark])
    write_csv(file, with_filter(rows, data.filters_text))


def write_table(file: BinaryIO, sandbox: Sandbox, progress: Progress = unwatched) -> None:
    """Write every row that is scored, with its block on the strip (if it is there) and where the tree puts it."""
    analysis = Analysis(sandbox)
    data = analysis.data
    part = np.zeros(len(data.outcomes), dtype=np.intp)
    part[data.training.rows] += 1
    part[data.held_out.rows] += 2  # some of a count's copies may be in either
    tree = tree_stats_of(sandbox, progress)
    ends = Visits.joined([tree.fitted.ends, tree.test_ends])
    columns = [(column.name, _own_cells(column)) for column in map(data.column, range(len(data.table.columns)))]
    columns += [(_("Block"), _blocks(analysis)), (_("Leaf"), _leaves(tree, ends))]
    columns += [(_("Predicted"), _verdicts(tree, ends))]
    if not data.measure and data.event is not None:
        columns.append((_("Probability of {event}", event=data.classes.names[data.event]), _probabilities(tree, ends)))
    if len(data.held_out):
        columns.append((_("Part"), _coded(part, ["", _("training"), _("test"), _("training and test")])))
    write_csv(
        file, with_filter(_table_rows(columns, np.flatnonzero(part), progress), data.filters_text), are_inert=True
    )


def _table_rows(columns: list[tuple[str, _Cells]], rows: Indices, progress: Progress) -> Iterator[Sequence[str]]:
    yield [inert(name) for name, _cells in columns]
    step = max(_CELLS_AT_ONCE // len(columns), 1)
    for start in range(0, len(rows), step):
        progress(start / len(rows))
        yield from zip(*(cells(rows[start : start + step]) for _name, cells in columns), strict=True)


def _coded(codes: Values, texts: Iterable[str]) -> _Cells:
    """Return cells that show the text for each row's code. The code −1 takes the last text."""
    cells = np.array([inert(text) for text in texts], dtype=object)
    return lambda rows: cells[codes[rows]].tolist()


def _own_cells(column: Column) -> _Cells:
    if not column.ordered and column.strays is None:
        return _coded(column.values, [*column.labels, ""])
    text = number_text if column.kind is Kind.NUMERIC and not column.origin else partial(value_text, column)

    def cells(rows: Indices) -> list[str]:
        distinct, places = np.unique(column.values[rows], return_inverse=True)
        texts = np.array([text(value) for value in distinct.tolist()], dtype=object)[places]
        texts[np.isnan(distinct)[places]] = ""
        if column.strays is not None:  # these are written as the file had them
            own = np.isin(rows, np.flatnonzero(column.strays >= 0)) if column.ordered else np.full(len(rows), True)
            texts[own] = [inert(cell_text(column, row)) for row in rows[own].tolist()]
        return list(texts)

    return cells


def _blocks(analysis: Analysis) -> _Cells:
    rows, codes = analysis.node_data.rows, np.full(len(analysis.data.outcomes), -1)
    blocks, codes[rows] = np.unique(analysis.blocks_of(rows), return_inverse=True)
    return _coded(codes, [*(analysis.block_text(block, named=True) for block in blocks.tolist()), ""])


def _leaves(tree: TreeStats, ends: Visits) -> _Cells:
    """Return cells that give the conditions of each row's leaf. A row that is shared out has no single leaf."""
    rules = {rule.node: rule for rule in decision_list(tree) if rule.ending is not Ending.OTHERWISE}
    nodes, places = np.unique(ends.nodes, return_inverse=True)
    names = [
        _(" and ").join(condition_texts(tree.data, rules.get(node) or leaf_rule(tree, node))) or tree.data.all_rows_name
        for node in nodes.tolist()
    ]
    rows, codes = ends.sample.rows, np.full(len(tree.data.outcomes), -1)
    codes[rows] = places
    codes[rows[codes[rows] != places]] = -1
    return _coded(codes, [*names, _("shared among several leaves")])


def _verdicts(tree: TreeStats, ends: Visits) -> _Cells:
    data = tree.data
    sample, predictions = tree.fitted.predict(ends)
    if data.measure:
        return _numbers(predictions[:, 0] + data.measure.centre, sample.rows, len(data.outcomes))
    codes = np.zeros(len(data.outcomes), dtype=np.intp)
    codes[sample.rows] = majority(predictions, data.tie_winner)
    return _coded(codes, data.classes.names)


def _probabilities(tree: TreeStats, ends: Visits) -> _Cells:
    sample, predictions = tree.fitted.predict(ends)
    return _numbers(predictions[:, tree.data.event], sample.rows, len(tree.data.outcomes))


def _numbers(numbers: Floats, rows: Indices, row_count: int) -> _Cells:
    """Return cells that show one number for each of the rows. There are few different ones, so each is written once."""
    codes = np.zeros(row_count, dtype=np.intp)
    distinct, codes[rows] = np.unique(numbers, return_inverse=True)
    return _coded(codes, map(number_text, distinct.tolist()))
