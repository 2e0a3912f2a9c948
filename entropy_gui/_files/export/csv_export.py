"""The ranking and the table as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.decision_list import Ending, decision_list, leaf_rule
from entropy_gui._sandbox.analysis.node_data import node_data_of, ranking_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.formatting import cell_text, number_text
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.phrases import remark_on
from entropy_gui._sandbox.text.rules import condition_texts
from entropy_gui._scoring.fitted_tree import majority
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.routing import Visits

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_ROWS_AT_ONCE = 2_000


def _inert(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula. Numbers are left alone."""
    if not cell.lstrip().startswith(_FORMULA_STARTS):
        return cell
    try:
        return cell if np.isfinite(float(cell)) else f"'{cell}"
    except ValueError:
        return f"'{cell}"


def _write(file: BinaryIO, rows: Iterable[Sequence[str]]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")  # Excel needs the BOM to read UTF-8
    try:
        csv.writer(text).writerows(map(_inert, row) for row in rows)
    finally:
        text.detach()


def write_ranking(file: BinaryIO, sandbox: Sandbox, progress: Progress = unwatched) -> None:
    node = node_data_of(sandbox)
    data, rows = node.data, [[_("Feature"), _(SCORES[sandbox.score].name), _("Best cut"), _("Blanks"), _("Remark")]]
    for score in ranking_of(sandbox, progress):
        cut = "" if score.cut is None else data.cut_text(score.feature, score.cut)
        remark = remark_on(score, node.size)
        rows.append([data.name_of(score.feature), number_text(score.value), cut, str(score.blank_rows), remark])
    _write(file, rows)


def write_table(file: BinaryIO, sandbox: Sandbox, progress: Progress = unwatched) -> None:
    """Every row that is scored, with its block on the strip (if it is there) and where the tree puts it."""
    _write(file, _table_rows(Analysis(sandbox), progress))


def _leaves_and_verdicts(tree: TreeStats) -> dict[int, list[str]]:
    """By row. One that is shared out has no single leaf."""
    data, ends = tree.data, Visits.joined([tree.fitted.ends, tree.test_ends])
    rules = {rule.node: rule for rule in decision_list(tree) if rule.ending is not Ending.OTHERWISE}
    names = {
        node: _(" and ").join(condition_texts(data, rules.get(node) or leaf_rule(tree, node))) or _("All rows")
        for node in np.unique(ends.nodes).tolist()
    }
    leaves: dict[int, str] = {}
    for row, node in zip(ends.sample.rows.tolist(), ends.nodes.tolist(), strict=True):
        leaves[row] = names[node] if leaves.get(row, names[node]) == names[node] else _("shared among several leaves")
    sample, predictions = tree.fitted.predict(ends)
    if data.measure:
        verdicts = list(map(number_text, (predictions[:, 0] + data.measure.centre).tolist()))
    else:
        verdicts = [data.classes.names[k] for k in majority(predictions, data.tie_winner).tolist()]
    return {row: [leaves[row], verdict] for row, verdict in zip(sample.rows.tolist(), verdicts, strict=True)}


def _table_rows(analysis: Analysis, progress: Progress) -> Iterator[list[str]]:
    data, rows = analysis.data, analysis.node_data.rows
    columns = [data.column(i) for i in range(len(data.table.columns))]
    block, part = np.full(len(data.outcomes), -1), np.zeros(len(data.outcomes), dtype=int)
    block[rows] = analysis.blocks_of(rows)
    block_texts = {own: analysis.block_text(own, named=True) if own >= 0 else "" for own in np.unique(block).tolist()}
    part[data.training.rows] += 1
    part[data.held_out.rows] += 2  # some of a count's copies may be in either
    parts = [[], [_("training")], [_("test")], [_("training and test")]] if len(data.held_out) else [[], []]
    leaves = _leaves_and_verdicts(tree_stats_of(analysis.sandbox, progress))
    yield [
        *(column.name for column in columns),
        _("Block"),
        _("Leaf"),
        _("Predicted"),
        *([_("Part")] if len(data.held_out) else []),
    ]
    for row in np.flatnonzero(part).tolist():
        if row % _ROWS_AT_ONCE == 0:
            progress(row / len(part))
        yield [
            *(cell_text(column, row) for column in columns),
            block_texts[block[row]],
            *leaves[row],
            *parts[part[row]],
        ]
