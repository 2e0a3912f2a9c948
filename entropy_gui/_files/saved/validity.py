"""Check what a saved state must satisfy beyond its types. Open and Save use the same checks, which raise ValueError."""

from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.data.table import BLANK_CODE, Table
from entropy_gui._sandbox.edits.table_edits import checked
from entropy_gui._sandbox.lab.bags import MAX_OUTCOMES
from entropy_gui._sandbox.lab.draws import MAX_DRAWS
from entropy_gui._sandbox.lab.questions import candidates
from entropy_gui._sandbox.references import references_in
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES
from entropy_gui._sandbox.state import Comparison, Edits, Holdout, Lab, RowFilter, Sandbox, View
from entropy_gui._scoring.trees.tree import Groups, Split

_MAX_QUANTILES = 100
_SEEDS = 2**32  # NumPy takes no larger seed, and no table has so many rows
_MAX_MARKS = 2**50  # in the lab's bag


def require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("inconsistent sandbox")


def within(stop: float, *numbers: float | None) -> bool:
    """Return whether each number that is given is at least 0 and below `stop`."""
    return all(number is None or 0 <= number < stop for number in numbers)


def check_split(split: Split, table: Table) -> None:
    require(within(len(table.columns), split.feature))
    require(split.blanks_join is None or (not split.blanks and within(split.block_count, split.blanks_join)))
    if isinstance(split, Groups):
        codes = [code for group in split.groups for code in group]
        require(*split.groups, len(codes) == len(set(codes)))
        require(within(len(table.columns[split.feature].labels), *codes))


def _check_columns(state: Sandbox | View, table: Table) -> None:
    require(within(len(table.columns), *(reference.column for reference in references_in(state))))


def _check_edits(edits: Edits, table: Table) -> None:
    rows = table.row_count + edits.added
    require(within(len(edits.cells) + 1, edits.added), within(rows, *edits.removed))
    for index, row, value in edits.cells:
        require(within(len(table.columns), index), within(rows, row))
        require(table.columns[index].ordered or BLANK_CODE <= value < len(table.columns[index].labels))


def _check_holdout(holdout: Holdout, rows: int) -> None:
    require(0 <= holdout.share <= 1, within(_SEEDS, holdout.seed), within(rows, *holdout.rows))
    require(len(holdout.copies) in (0, len(holdout.rows)), min(holdout.copies, default=0) >= 0)


def _check_filter(each: RowFilter, table: Table) -> None:
    column = table.columns[each.column]
    require(each.comparison in (Comparison.IS, Comparison.IS_NOT) or (column.ordered and each.value is not None))
    require(column.ordered or within(len(column.labels), each.value))


def _check_lab(lab: Lab) -> None:
    outcomes, game = len(lab.counts), lab.game
    require(2 <= outcomes <= MAX_OUTCOMES, any(lab.counts), within(_MAX_MARKS, *lab.counts, *lab.prediction))
    require(within(outcomes, lab.label), len(lab.names) in (0, outcomes))
    require(not lab.prediction or (len(lab.prediction) == outcomes and any(lab.prediction)))
    require(within(2**32, lab.seed, game.asked, game.rounds, game.total_asked), 0 <= lab.draws <= MAX_DRAWS)
    require(lab.at_once >= 1, bool(candidates(lab)))
    if lab.joint:
        cells = [cell for row in lab.joint for cell in row]
        require(len({len(row) for row in lab.joint}) == 1, any(cells), within(_MAX_MARKS, *cells))
        require(2 <= len(lab.joint) <= MAX_OUTCOMES, 2 <= len(lab.joint[0]) <= MAX_OUTCOMES)


def check_sandbox(sandbox: Sandbox) -> None:
    """Check that every index points at something. A sandbox that cannot be scored raises UserError."""
    table, target = sandbox.table, sandbox.target
    _check_columns(sandbox, table)
    _check_edits(sandbox.edits, table)
    _check_holdout(sandbox.holdout, table.row_count + sandbox.edits.added)
    _check_lab(sandbox.lab)
    for each in sandbox.filters:
        _check_filter(each, table)
    require(within(_MAX_QUANTILES + 1, target.quantiles), table.columns[target.column].ordered or not target.is_cut)
    require(within(_SEEDS, sandbox.selected, *sandbox.path), sandbox.limits.least >= 0)
    require(sandbox.root.nearest(sandbox.path) == sandbox.path)
    scorer_of(checked(sandbox))


def check_view(view: View, sandbox: Sandbox) -> None:
    _check_columns(view, sandbox.table)
    require(within(_SEEDS, view.selected_row, view.decided), 0 <= view.zoom[0] < view.zoom[1] <= 1)
    require(view.leaf_order in ("", "rate", "size"), 0 <= view.shakes <= MAX_SHAKES)
