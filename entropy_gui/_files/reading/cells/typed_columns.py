"""Turn a grid of cells into named, typed columns."""

from collections import Counter

import numpy as np
import polars as pl

from entropy_gui._files.reading.cells.categories import in_declared_order
from entropy_gui._files.reading.cells.conversion import changed_column
from entropy_gui._files.reading.cells.date_column import WrittenDates
from entropy_gui._files.reading.cells.distinct import BLANKS, DistinctCells, without_controls
from entropy_gui._files.reading.cells.kinds import ColumnSurvey, decide, survey
from entropy_gui._files.reading.cells.lookalikes import are_letter_pairs, end_in_stray_separators, kind_by_name
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._files.reading.cells.spellings import with_spellings
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.reading.layout.column_names import chosen_kinds, is_unnamed, unique_names
from entropy_gui._frozen import replace
from entropy_gui._i18n import later
from entropy_gui._sandbox.data.missing_codes import with_blanks, with_codes_blank
from entropy_gui._sandbox.data.roles import distinct_whole_numbers
from entropy_gui._sandbox.data.table import Column, ColumnChange, Kind, Notation, Note, ReadOptions, Role
from entropy_gui._sandbox.text.lists import quoted
from entropy_gui._scoring.progress import Progress, part_of

Surveyed = ColumnSurvey | pl.Series  # a series holds numbers that were parsed on the way in


def typed_columns(grid: Grid, options: ReadOptions, progress: Progress) -> tuple[list[Column], ReadOptions, list[Note]]:
    """Return the columns, the options with every guess filled in, and notes.

    The cells are taken out of the grid on the way, so that a large table is not in memory twice.
    """
    chosen, declared = chosen_kinds(grid.names, options), grid.declared
    wanted = declared.kinds | chosen
    # Choosing a kind for a column puts it to use, whatever the file says.
    set_aside = {position for position, role in declared.roles.items() if role is not Role.CLASS} - chosen.keys()
    found = _surveyed(grid, wanted, options, part_of(progress, 0, 0.5))
    if declared.verbatim:
        options = replace(options, merge_spellings=False, decimal=options.decimal or ".")

    # What one column proves about the decimal mark, or the order of day and month, settles the others.
    rule, proven_order = _decimal_rule(grid, options, found), _proven_day_order(found)
    names, notes = unique_names(grid.names[: len(found)])
    columns: list[Column] = []
    for position, name in enumerate(names, 1):
        progress(0.5 + position / len(names) / 2)
        each = found.pop(0)
        if not columns and not any(grid.names[:position]) and any(grid.names) and _is_blank(each):
            continue  # a margin, as a spreadsheet or a leading "|" leaves
        empty = Column(
            name,
            position,
            Kind.NUMERIC,
            np.empty(0),
            ignored=name in options.ignored or position in set_aside,
            role=declared.roles.get(position, Role.FEATURE),
            never_identifier=name in options.never_identifiers,
            description=without_controls(declared.descriptions.get(position, "")),
        )
        if isinstance(each, ColumnSurvey):
            own_rule = replace(rule, stored_numbers=position in grid.stored_numbers)
            own_order = declared.day_first.get(position) if options.day_first is None else options.day_first
            column = decide(empty, each, replace(options, day_first=own_order), own_rule, proven_order)
            if not column.ordered and position in declared.label_orders:
                column = in_declared_order(column, declared.label_orders[position])
            columns.append(with_spellings(column, each.cells.untrimmed))
        else:
            notation = Notation(decimal=rule.mark, only_that_decimal=rule.chosen, stored_numbers=bool(grid.sheets))
            columns.append(replace(empty, values=each.to_numpy(), notation=notation))

    if columns and is_unnamed(grid.names[columns[0].position - 1]) and any(grid.names) and _names_rows(columns[0]):
        columns[0] = replace(columns[0], row_names=True)
    day_first = next((each.notation.day_first for each in columns if each.notation.day_first is not None), None)
    read_with = replace(grid.read_with, decimal=rule.mark, day_first=day_first)
    columns = _with_missing(columns, wanted, declared, read_with, dict(options.missing))
    return columns, read_with, notes + _notes(columns, wanted, set_aside)


def _surveyed(grid: Grid, wanted: dict[int, Kind], options: ReadOptions, progress: Progress) -> list[Surveyed]:
    """Survey each column by itself. Empty columns without a name at the end are dropped."""
    decimal_commas = (options.decimal or grid.plain_decimal or ("," if grid.read_with.separator == ";" else ".")) == ","
    found: list[Surveyed] = []
    count = len(grid.columns)
    for position, name in enumerate(grid.names[:count], 1):
        progress(position / count)
        column, kind = grid.columns.pop(0), wanted.get(position)
        if column.dtype == pl.Float64 and kind is None and kind_by_name(name) and _are_long_digits(column, name):
            column = column.cast(pl.Int64).cast(pl.String)
        if column.dtype == pl.Float64:
            found.append(column)
        else:
            cells = _cells(column, kind, grid.declared)
            if position == count and grid.read_with.separator and end_in_stray_separators(cells):
                cells = cells.without_stray_separators(BLANKS)
            found.append(survey(name, cells, kind, decimal_commas))
    while found and not grid.names[len(found) - 1] and _is_blank(found[-1]):
        found.pop()
    return found


def _are_long_digits(numbers: pl.Series, name: str) -> bool:
    """Tell whether numbers that were parsed on the way in may be the codes or the days that their name suggests."""
    lowest = 20_000 if kind_by_name(name) is Kind.DATE else -1e15
    return numbers.is_between(lowest, 1e15).all() and (numbers % 1 == 0).all()


def _cells(column: pl.Series, wanted: Kind | None, declared: Declared) -> DistinctCells:
    blanks = frozenset({""}) if declared.verbatim and wanted is Kind.CATEGORICAL else BLANKS | declared.blanks
    cells = DistinctCells.of(column, blanks)
    if "NA" in cells.blanked and are_letter_pairs(cells.sample()):  # it may be North America, so it must be kept
        return DistinctCells.of(column, blanks - {"NA"})
    return cells


def _with_missing(
    columns: list[Column],
    wanted: dict[int, Kind],
    declared: Declared,
    read_with: ReadOptions,
    chosen: dict[str, tuple[str, ...]],
) -> list[Column]:
    """Make blank the values that the user has chosen. In other columns, make blank the declared and the plain codes."""
    settled: dict[str, Column] = {}
    left_to_guess = []
    for column in columns:
        kind = column.kind if column.position in wanted else None
        if column.name in chosen:
            settled[column.name] = changed_column(column, ColumnChange(kind, chosen[column.name]), read_with)
        else:
            usual = ["NA"] if "NA" in column.labels and kind is None else []
            left_to_guess.append(with_blanks(column, [*usual, *declared.missing.get(column.position, ())]))
    settled |= {column.name: column for column in with_codes_blank(left_to_guess)}
    return [settled[column.name] for column in columns]


def _notes(columns: list[Column], wanted: dict[int, Kind], set_aside: set[int]) -> list[Note]:
    notes = []
    if refused := [each.name for each in columns if each.labels and wanted.get(each.position, each.kind) != each.kind]:
        text = later("No cell in {columns} can be read as the kind that was chosen.", columns=quoted(refused))
        notes.append(Note(text, "kinds"))
    if unused := [each.name for each in columns if each.position in set_aside]:
        notes.append(Note(later("The file declares that {columns} is not a feature.", columns=quoted(unused)), "kinds"))
    return notes


def _is_blank(found: Surveyed) -> bool:
    return not len(found.cells.texts) if isinstance(found, ColumnSurvey) else not found.count()


def _names_rows(column: Column) -> bool:
    """Tell whether an unnamed column holds row names. Measurements and repeated categories are features even so."""
    if not column.known().all() or column.kind is Kind.DATE:
        return False
    if column.kind is Kind.CATEGORICAL:
        return len(column.labels) == len(column.values)
    return distinct_whole_numbers(column.values)


def _proven_day_order(found: list[Surveyed]) -> bool | None:
    dates = [
        each.written for each in found if isinstance(each, ColumnSurvey) and isinstance(each.written, WrittenDates)
    ]
    orders = {order for each in dates for order in each.order_votes}
    return orders.pop() if len(orders) == 1 else None


def _decimal_rule(grid: Grid, options: ReadOptions, found: list[Surveyed]) -> DecimalRule:
    if options.decimal is not None:
        return DecimalRule(options.decimal, chosen=True)
    in_workbook, separator = bool(grid.sheets), grid.read_with.separator
    numbers = [
        each.written for each in found if isinstance(each, ColumnSurvey) and isinstance(each.written, WrittenNumbers)
    ]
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
