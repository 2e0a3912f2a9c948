"""The ranking and the table as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.routing import STAYS
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, sift
from entropy_gui._sandbox.data.formatting import cell_text, number_text
from entropy_gui._sandbox.state import NodePath, Sandbox
from entropy_gui._sandbox.text.phrases import remark_on
from entropy_gui._sandbox.text.working import score_name
from entropy_gui._scoring.progress import Progress, unwatched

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
    analysis = Analysis(sandbox)
    data = analysis.data
    rows = [[_("Feature"), score_name(sandbox.score), _("Best cut"), _("Blanks"), _("Remark")]]
    for worth in analysis.node_data.ranking(sandbox.score, progress):
        cut = "" if worth.cut is None else data.cut_text(worth.feature, worth.cut)
        remark = remark_on(worth, analysis.node_data.size)
        rows.append([data.name_of(worth.feature), number_text(worth.value), cut, str(worth.blanks), remark])
    _write(file, rows)


def write_table(file: BinaryIO, sandbox: Sandbox, progress: Progress = unwatched) -> None:
    """Every row that has a class, with its block on the strip (if it is there) and where the tree puts it."""
    _write(file, _table_rows(Analysis(sandbox), progress))


def _table_rows(analysis: Analysis, progress: Progress) -> Iterator[list[str]]:
    data, root = analysis.data, analysis.sandbox.root
    tree = TreeStats(data, root)
    columns = [data.column(i) for i in range(len(data.table.columns))]
    total = len(columns[0].values)
    paths: list[NodePath] = list(tree.baskets)
    place = {path: i for i, path in enumerate(paths)}
    resting, block, held = np.full(total, STAYS), np.full(total, STAYS), np.zeros(total, dtype=bool)
    for part in (data.training, data.held_out):
        for path, _node, rows in sift(data, root, part):  # parents first, so the deepest node wins
            resting[np.concatenate(rows)] = place[path]
    block[analysis.node_data.rows] = analysis.blocks_of(analysis.node_data.rows)
    held[np.concatenate(data.held_out)] = True
    leaves = [[tree.conditions(path), tree.verdict(path)] for path in paths]
    flags = [[_("training")], [_("test")]] if held.any() else [[]]
    block_texts: dict[int, str] = {STAYS: ""}
    yield [
        *(column.name for column in columns),
        _("Block"),
        _("Leaf"),
        _("Predicted"),
        *([_("Part")] if held.any() else []),
    ]
    for row in np.flatnonzero(resting != STAYS).tolist():
        if row % _ROWS_AT_ONCE == 0:
            progress(row / total)
        own = int(block[row])
        if own not in block_texts:
            block_texts[own] = analysis.block_text(own, named=True)
        yield [
            *(cell_text(column, row) for column in columns),
            block_texts[own],
            *leaves[resting[row]],
            *flags[int(held[row])],
        ]
