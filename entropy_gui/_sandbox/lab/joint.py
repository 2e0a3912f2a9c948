"""Make the lab's joint table of X and Y: one that was typed, or else the classes and blocks of the strip."""

import re

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.lab.bags import MAX_OUTCOMES, unit_per_bit
from entropy_gui._sandbox.lab.typed_numbers import numbers_in, plain_text
from entropy_gui._sandbox.state import Lab
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.impurity import entropy

_FIRST_TABLE = ((3.0, 1.0), (1.0, 3.0))  # until one is typed, where the strip offers none


class JointTable(Frozen, eq=False):
    """A joint table has a column for each X and a row for each Y. Its entropies are in the lab's unit."""

    cells: Floats
    unit: float
    column_names: list[str]
    row_names: list[str]
    is_from_strip: bool = False

    @property
    def x(self) -> float:
        return float(entropy(self.cells.sum(axis=0))) * self.unit

    @property
    def y(self) -> float:
        return float(entropy(self.cells.sum(axis=1))) * self.unit

    @property
    def both(self) -> float:
        return float(entropy(self.cells.ravel())) * self.unit

    @property
    def x_given_y(self) -> float:
        return max(self.both - self.y, 0)

    @property
    def y_given_x(self) -> float:
        return max(self.both - self.x, 0)

    @property
    def information(self) -> float:
        return max(self.x - self.x_given_y, 0)


def strip_fits(analysis: Analysis) -> bool:
    """Return whether the strip's split can be shown as a joint table."""
    parts = analysis.scored.parts
    return (
        not analysis.data.measure and bool(parts.any()) and min(parts.shape) >= 2 and max(parts.shape) <= MAX_OUTCOMES
    )


def joint_table_of(analysis: Analysis) -> JointTable:
    lab, classes = analysis.sandbox.lab, analysis.data.classes
    if not lab.joint and strip_fits(analysis):
        parts = analysis.scored.parts
        blocks = [analysis.block_text(block) for block in range(len(parts))]
        names = [classes.names[k] for k in classes.order]
        return JointTable(parts[:, classes.order], unit_per_bit(lab), names, blocks, is_from_strip=True)
    cells = np.array(lab.joint or _FIRST_TABLE, dtype=np.float64)
    rows, columns = ([str(n) for n in range(1, count + 1)] for count in cells.shape)
    return JointTable(cells, unit_per_bit(lab), columns, rows)


def with_cells(lab: Lab, cells: Floats) -> Lab:
    if not 2 <= min(cells.shape) <= max(cells.shape) <= MAX_OUTCOMES:
        raise UserError(_("A joint table has from 2 to {most} rows and columns.", most=MAX_OUTCOMES))
    if not cells.any():
        raise UserError(_("The table cannot be empty."))
    return replace(lab, joint=tuple(tuple(row) for row in cells.tolist()))


def _padded(cells: Floats, rows: int, columns: int) -> Floats:
    """Return a copy with at least this many rows and columns. The new cells hold 0."""
    return np.pad(cells, ((0, max(rows - cells.shape[0], 0)), (0, max(columns - cells.shape[1], 0))))


def resize(lab: Lab, table: JointTable, rows: int, columns: int) -> Lab:
    return with_cells(lab, _padded(table.cells, rows, columns)[:rows, :columns])


def type_in_table(lab: Lab, table: JointTable, row: int, column: int, typed: str) -> Lab:
    """Put what was typed into a cell. A list runs on along the row, and several rows replace the whole table."""
    lines = [numbers_in(line) for line in re.split(r"[;\n]", plain_text(typed)) if line.strip()]
    if len(lines) > 1:
        if len({len(line) for line in lines}) > 1:
            raise UserError(_("Every row needs the same number of cells."))
        return with_cells(lab, np.array(lines))
    numbers = numbers_in(typed)
    cells = _padded(table.cells, row + 1, column + len(numbers))
    cells[row, column : column + len(numbers)] = numbers
    return lab if np.array_equal(cells, table.cells) else with_cells(lab, cells)
