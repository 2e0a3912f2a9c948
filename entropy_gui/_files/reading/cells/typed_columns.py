"""From a grid of cells to named, typed columns."""

from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl

from entropy_gui._files.reading.cells.column_notes import column_notes
from entropy_gui._files.reading.cells.date_column import WrittenDates
from entropy_gui._files.reading.cells.distinct import BLANKS, Cells
from entropy_gui._files.reading.cells.kinds import Survey, Typed, decide, survey
from entropy_gui._files.reading.cells.lookalikes import are_letter_pairs
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.reading.layout.column_names import chosen_kinds, is_unnamed, unique_names
from entropy_gui._files.reading.notes import quoted
from entropy_gui._i18n import later
from entropy_gui._sandbox.data.roles import distinct_whole_numbers
from entropy_gui._sandbox.data.table import Column, Kind, Note, ReadOptions, Role
from entropy_gui._scoring.progress import Progress


def typed_columns(grid: Grid, options: ReadOptions, progress: Progress) -> tuple[list[Column], ReadOptions, list[Note]]:
    """Takes the cells out of the grid as it goes, so that a large table is not in memory twice."""
    chosen, declared = chosen_kinds(grid.names, options), grid.declared
    wanted = declared.kinds | chosen
    # Choosing a kind for a column puts it to use, whatever the file says.
    set_aside = {position for position, role in declared.roles.items() if role is not Role.CLASS} - chosen.keys()
    decimal_commas = (options.decimal or grid.plain_decimal or ("," if grid.read_with.separator == ";" else ".")) == ","
    found: list[Survey | pl.Series] = []
    count = len(grid.columns)
    for position in range(1, count + 1):
        progress(position / count / 2)
        column, kind = grid.columns.pop(0), wanted.get(position)
        found.append(
            column if column.dtype == pl.Float64 else survey(_cells(column, kind, declared), kind, decimal_commas)
        )
    if declared.verbatim:
        options = replace(options, merge_spellings=False, decimal=options.decimal or ".")
    while found and not grid.names[len(found) - 1] and _is_blank(found[-1]):
        found.pop()

    written = [each.written for each in found if isinstance(each, Survey)]
    rule = _decimal_rule(grid, options, [each for each in written if isinstance(each, WrittenNumbers)])
    orders = {order for each in written if isinstance(each, WrittenDates) for order in each.order_votes}
    proven_order = orders.pop() if len(orders) == 1 else None
    del written

    names, notes = unique_names(grid.names[: len(found)])
    typed: list[Typed] = []
    for position, name in enumerate(names, 1):
        progress(0.5 + position / count / 2)
        blank = Column(
            name,
            position,
            Kind.NUMERIC,
            np.empty(0),
            ignored=name in options.ignored or position in set_aside,
            role=declared.roles.get(position, Role.FEATURE),
        )
        each = found.pop(0)
        if not typed and not any(grid.names[:position]) and any(grid.names) and _is_blank(each):
            continue  # a margin, as a spreadsheet or a leading "|" leaves
        if isinstance(each, Survey):
            typed.append(
                decide(
                    blank, each, options, replace(rule, stored_numbers=position in grid.stored_numbers), proven_order
                )
            )
        else:
            typed.append(Typed(replace(blank, values=each.to_numpy())))

    columns = [each.column for each in typed]
    if columns and is_unnamed(grid.names[columns[0].position - 1]) and any(grid.names) and _names_rows(columns[0]):
        columns[0] = replace(columns[0], row_names=True)
    if refused := [
        each.name
        for each in columns
        if each.labels and not each.ordered and wanted.get(each.position, each.kind) != each.kind
    ]:
        notes.append(
            Note(
                later("No cell in {columns} can be read as the kind that was chosen.", columns=quoted(refused)), "kinds"
            )
        )
    if unused := [each.name for each in columns if each.position in set_aside]:
        notes.append(Note(later("The file declares {columns} to be no feature.", columns=quoted(unused)), "kinds"))
    day_first = next((each.day_first for each in typed if each.day_first is not None), None)
    return columns, replace(grid.read_with, decimal=rule.mark, day_first=day_first), notes + column_notes(typed)


def _cells(column: pl.Series, wanted: Kind | None, declared: Declared) -> Cells:
    if wanted is not Kind.CATEGORICAL:
        return Cells.of(column)
    cells = Cells.of(column, frozenset({""}) if declared.verbatim else BLANKS)
    return Cells.of(column, BLANKS - {"NA"}) if "NA" in cells.blanked and are_letter_pairs(cells.sample()) else cells


def _is_blank(found: Survey | pl.Series) -> bool:
    return not len(found.cells.texts) if isinstance(found, Survey) else not found.count()


def _names_rows(column: Column) -> bool:
    """Measurements and repeated categories are features, even without a name."""
    if not column.known().all() or column.kind is Kind.DATE:
        return False
    if column.kind is Kind.CATEGORICAL:
        return len(column.labels) == len(column.values)
    return distinct_whole_numbers(column.values)


def _decimal_rule(grid: Grid, options: ReadOptions, numbers: list[WrittenNumbers]) -> DecimalRule:
    in_workbook, separator = bool(grid.sheets), grid.read_with.separator
    if options.decimal is not None:
        return DecimalRule(options.decimal, chosen=True)
    votes = Counter(each.decimal_votes.most_common(1)[0][0] for each in numbers if each.decimal_votes)
    if grid.plain_decimal is not None:
        votes[grid.plain_decimal] += 1
    # Semicolons are what spreadsheets write where the comma is the decimal mark.
    usual = "," if separator == ";" and any(each.has_commas for each in numbers) else "."
    return DecimalRule(
        mark=max(".,", key=lambda mark: (votes[mark], mark == usual)),
        proven=len(votes) == 1 and not in_workbook,
        points_are_decimal=in_workbook or separator == ",",
    )
