"""Apply the tree to another table: find its columns by name, read their cells as the first table's, and answer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.export.spreadsheet import write_csv
from entropy_gui._files.opening import Reader, table_from
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.applied import NO_LEAF, Answers, answers_for, figures_for
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.added_columns import cells_of, inputs_of, with_their_inputs
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.data.row_filter import Clause, clauses_of
from entropy_gui._sandbox.data.table import Column, ReadOptions, Source, Table
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.applied import cell_remarks, target_remarks
from entropy_gui._sandbox.text.chance import leak_warnings
from entropy_gui._sandbox.text.lists import quoted
from entropy_gui._scoring.arrays import Indices, Mask
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.unseen.figures import Figures

if TYPE_CHECKING:
    from entropy_gui._files.reading.other_table import OtherTable

_CELLS_AT_ONCE = 200_000


class Applied(Frozen, eq=False):
    """Hold another table with the tree's answers, and with what the user should know about them."""

    other: "OtherTable"
    answers: Answers
    figures: Figures | None  # None unless the table has the target
    notes: list[str]
    target_place: int | None  # among the other table's columns


def apply_tree(
    sandbox: Sandbox, given: Path | Table, progress: Progress = unwatched, read: Reader = table_from
) -> Applied:
    """Apply the tree to a file or to a table. Raise UserError if a column that the tree needs is missing."""
    tree = tree_stats_of(sandbox, part_of(progress, 0, 0.1))
    data = tree.data
    asked = _own_columns(data.table, tree.features)
    needed = _own_columns(data.table, [*asked, *(clause.column for clause in data.clauses_for_new_rows)])
    other = _read_other(data, given, needed, part_of(progress, 0.1, 0.7), read)
    columns = _read_columns(tree, other, part_of(progress, 0.7, 0.8))

    # A filter on the target cannot be tested in advance, so it only says which rows are scored.
    answered = _passing(data.clauses_for_new_rows, columns, other.table.row_count)
    scored = _passing(clauses_of(data.filters), columns, other.table.row_count)
    answers = answers_for(tree, columns, answered)
    figures = figures_for(answers, columns, scored)

    notes = [*_filter_notes(data, answered, scored), *cell_remarks(answers, columns, asked)]
    if data.target.column in columns:
        notes += target_remarks(data, columns[data.target.column], answered)
    if figures and data.table.source and isinstance(given, Path) and given.absolute() == Path(data.table.source.path):
        notes.insert(0, _("This is the table that the tree was grown on, so the figure is too good."))
    notes += [str(note.text) for note in other.table.notes]
    notes += leak_warnings(sandbox, tree.features, part_of(progress, 0.8, 1))
    return Applied(other, answers, figures, notes, _find(data, other, data.target.column))


def _own_columns(table: Table, indices: Sequence[int]) -> list[int]:
    """Return these columns, with each added one replaced by the table's own columns that it is calculated from."""
    return [index for index in with_their_inputs(table, indices) if not table.columns[index].formula]


def _passing(clauses: list[Clause], columns: dict[int, Column], row_count: int) -> Mask:
    passes = np.ones(row_count, dtype=bool)
    for clause in clauses:
        if clause.column in columns:
            passes &= clause.holds(columns[clause.column].values)
    return passes


def _find(data: Dataset, other: "OtherTable", index: int) -> int | None:
    """Find a column by its name. An example's may be written in English or as it is shown."""
    found = other.find(data.name_of(index))
    return other.find(data.table.columns[index].name) if found is None else found


def _read_other(
    data: Dataset, given: Path | Table, needed: list[int], progress: Progress, read: Reader
) -> "OtherTable":
    """Read the other table as it seems to be laid out or, if that fails, as the first table was."""
    from entropy_gui._files.reading.other_table import OtherTable  # brings in polars

    def missing_from(other: OtherTable) -> list[str]:
        return [data.name_of(index) for index in needed if _find(data, other, index) is None]

    if isinstance(given, Table):
        other = OtherTable(given)
    elif saved.is_saved(given):
        other = OtherTable(saved.load_contents(given, progress).sandbox.table)
    else:
        source = Source(str(given.absolute()), options=ReadOptions(as_text=True))
        try:
            other = OtherTable(read(source, progress))
        except UserError as error:
            if given.name in error.headline:
                raise
            raise UserError(_("{table}: {note}", table=given.name, note=error.headline), error.advice) from error
        for options in _other_ways(data.table, other.table, bool(missing_from(other))):
            try:
                again = OtherTable(read(replace(source, options=options), progress))
            except UserError:
                continue  # the file is not laid out in that way
            if not missing_from(again):
                return again
    if missing := missing_from(other):
        raise UserError(
            ngettext(
                "“{table}” has no column {names}, which the tree needs.",
                "“{table}” lacks {n} columns that the tree needs: {names}.",
                len(missing),
                table=other.table.name,
                names=quoted(missing),
            ),
            _(
                "The columns are: {names}",
                names=_(", ").join([*other.names[:30], *(["…"] if other.names[30:] else [])]),
            ),
        )
    return other


def _other_ways(first: Table, other: Table, lacks_columns: bool) -> Iterator[ReadOptions]:
    """Yield the ways of reading that the first table suggests, if the guess at the other's is in doubt."""
    encoding = first.layout.encoding if first.layout else None
    guessed = other.read_with.encoding
    # Encodings other than Unicode's are told apart by statistics, so the first table's is a better guide.
    both_old = all(each and not each.startswith(("utf", "ascii")) for each in (encoding, guessed))
    options = ReadOptions(encoding=encoding if both_old else None, as_text=True)
    if both_old and encoding != guessed:
        yield options
    if lacks_columns:
        header_row = first.layout.header_line if first.layout else first.read_with.header_row
        separator = first.layout.separator if first.layout else None
        yield replace(options, separator=separator, header_row=header_row, sheet=first.read_with.sheet)
        if header_row != 1:
            yield replace(options, header_row=1)


def _read_columns(tree: TreeStats, other: "OtherTable", progress: Progress) -> dict[int, Column]:
    """Return the columns that answering and scoring use, as far as the other table has them or their inputs."""
    data = tree.data
    used = [*tree.features, data.target.column, *(each.column for each in data.filters)]
    used += [data.weight.column] if data.weight else []
    used += data.structure.key.columns if data.structure.key else []
    wanted = with_their_inputs(data.table, used)
    columns: dict[int, Column] = {}
    for done, index in enumerate(wanted):
        progress(done / len(wanted))
        own, inputs = data.table.columns[index], inputs_of(data.table, index)
        if own.formula:
            if all(each in columns for each in inputs):
                columns[index] = replace(own, values=cells_of(own.formula, [columns[each].values for each in inputs]))
        elif (place := _find(data, other, index)) is not None:
            translated = dict(zip(data.column(index).labels, own.labels, strict=True)) if data.table.built_in else None
            columns[index] = other.read_as(own, place, translated)
    return columns


def _filter_notes(data: Dataset, answered: Mask, scored: Mask) -> list[str]:
    notes = []
    if count := int((~answered).sum()):
        notes.append(
            ngettext(
                "The tree was grown only where {condition}, so {n} row gets no prediction.",
                "The tree was grown only where {condition}, so {n} rows get no prediction.",
                count,
                condition=data.filters_text,
            )
        )
    if (answered & ~scored).any():
        notes.append(_("Only the rows where {condition} are scored.", condition=data.filters_text))
    return notes


def output_names(tree: TreeStats) -> list[str]:
    """Return the names of the columns that are added. They are the same in every language, as they are in the SQL."""
    has_event = not tree.data.measure and tree.data.event is not None
    return ["leaf", "prediction", "probability"] if has_event else ["leaf", "prediction"]


def write_applied(
    file: BinaryIO, applied: Applied, order: Indices | None = None, progress: Progress = unwatched
) -> None:
    """Write the other table's rows as they were written, each followed by its leaf, prediction and probability."""
    other, answers = applied.other, applied.answers
    data, verdicts, probabilities = answers.tree.data, answers.verdicts, answers.probabilities
    order = np.arange(other.table.row_count) if order is None else order

    def outputs(row: int) -> list[str]:
        if not answers.answered[row]:
            return [""] * len(output_names(answers.tree))
        leaf = "" if answers.leaves[row] == NO_LEAF else str(answers.leaves[row])
        if data.measure:
            return [leaf, number_text(answers.predictions[row, 0] + data.measure.centre)]
        verdict = data.classes.names[verdicts[row]]
        return [leaf, verdict] if probabilities is None else [leaf, verdict, number_text(probabilities[row])]

    def lines() -> Iterator[list[str]]:
        yield [*other.names, *output_names(answers.tree)]
        step = max(_CELLS_AT_ONCE // len(other.names), 1)
        for start in range(0, len(order), step):
            progress(start / len(order))
            rows = order[start : start + step]
            cells = zip(*(other.cells(rows, index) for index in range(len(other.names))), strict=True)
            yield from ([*own, *outputs(row)] for row, own in zip(rows.tolist(), cells, strict=True))

    write_csv(file, lines())
