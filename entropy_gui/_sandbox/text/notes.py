"""Tell the user what was guessed about the table, and which rows or columns take no part."""

import numpy as np

from entropy_gui._i18n import Text, later, nlater
from entropy_gui._sandbox.data.classes import has_many_values, is_measurement
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, is_target_in_doubt, target_guess_of
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.data.roles import only_value
from entropy_gui._sandbox.data.table import Kind, Note
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.column_remarks import column_notes
from entropy_gui._sandbox.text.lists import listed, quoted

_LISTED = 6


def _weight_notes(data: Dataset) -> list[Note]:
    if data.weight is None or data.weights is None:
        return []
    name, total = data.name_of(data.weight.column), weight_text(data.training.weight + data.held_out.weight)
    if data.counted:
        notes = [
            Note(later("“{name}” counts the cases of each row: {total} in all.", name=name, total=total), "weight")
        ]
    else:
        notes = [Note(later("Rows are weighted by “{name}”: {total} in all.", name=name, total=total), "weight")]
    if len(rows := np.flatnonzero(np.isnan(data.weights))):
        lines = listed((data.table.line_of(int(row)) for row in rows), _LISTED)
        text = nlater(
            "Line {lines} is left out: its weight is blank, negative or a word.",
            "{n} lines are left out, since their weight is blank, negative or a word: {lines}.",
            len(rows),
            lines=lines,
        )
        notes.append(Note(text))
    if zeros := int(np.count_nonzero(data.weights == 0)):
        notes.append(
            Note(nlater("{n} row has weight 0 and takes no part.", "{n} rows have weight 0 and take no part.", zeros))
        )
    return notes


def _class_note(data: Dataset) -> Text | None:
    """Say how a target of numbers was made into classes, if it was."""
    target, count = data.target, len(data.classes.names)
    name = data.name_of(target.column)
    if target.threshold is not None:
        return later(
            "The target, “{name}”, is cut at {value}.", name=name, value=data.cut_text(target.column, target.threshold)
        )
    if target.quantiles == 2:
        return later("The target, “{name}”, is cut at its median.", name=name)
    if target.quantiles:
        return later("The target, “{name}”, is cut into {n} quantiles.", name=name, n=count)
    column = data.column(target.column)
    if count > 2 and (has_many_values(column) or is_measurement(column)):
        return later("Each of the {n} numbers in “{name}” is a class.", name=name, n=count)
    return None


def guess_text(sandbox: Sandbox) -> Text:
    """Say that the target is a guess and, if it is doubtful, what else it might be."""
    data, guess = dataset_of(sandbox), target_guess_of(sandbox)
    name, others = data.name_of(sandbox.target.column), [i for i in guess.likely if i != sandbox.target.column]
    if not (guess.doubtful and others):
        return later("The target was guessed to be “{name}”.", name=name)
    return nlater(
        "The target was guessed to be “{name}”, but it may be {others}.",
        "The target was guessed to be “{name}”, but it may be one of {others}.",
        len(others),
        name=name,
        others=quoted(map(data.name_of, others)),
    )


def notes_of(sandbox: Sandbox, about_columns: bool = True) -> list[Note]:
    """List the notes. The window leaves out those about single columns, since the Columns view has them."""
    data = dataset_of(sandbox)
    of_columns = column_notes(sandbox.table) if about_columns else []
    about_table = {str(note.text): note for note in (*sandbox.table.notes, *of_columns)}
    notes = [*about_table.values(), *_weight_notes(data)]  # an older file has its notes on columns among the table's
    if text := _class_note(data):
        is_number = data.column(sandbox.target.column).kind is Kind.NUMERIC
        notes.insert(0, Note(text, "measured" if is_number else "target"))
    if is_target_in_doubt(sandbox):
        notes.insert(0, Note(guess_text(sandbox), "target"))
    if tied := [data.name_of(index) for index in sorted(data.tied_to_target)]:
        text = nlater(
            "{names} is not a feature, since it gives the target away by arithmetic.",
            "{names} are not features, since they give the target away by arithmetic.",
            len(tied),
            names=listed(tied, _LISTED),
        )
        notes.append(Note(text))
    for label in data.structure.labels - {sandbox.design.group}:
        text = later(
            "“{name}” is not a feature: it groups the rows, and each group is tested as a whole.",
            name=data.name_of(label),
        )
        notes.append(Note(text, "group"))
    if blank := data.blank_target_rows:
        notes.append(
            Note(nlater("{n} row has no target and is left out.", "{n} rows have no target and are left out.", blank))
        )
    last = len(sandbox.table.columns) - 1
    if last in data.features and only_value(sandbox.table.columns[last]):
        text = later(
            "The last column, “{name}”, has a single value, so it cannot be the target.", name=data.name_of(last)
        )
        notes.append(Note(text, "target"))
    if about_columns and (names := [data.name_of(each) for each in data.features if data.is_identifier(each)]):
        text = nlater(
            "{names} is an identifier: it is listed last and never chosen automatically.",
            "{names} are identifiers: they are listed last and never chosen automatically.",
            len(names),
            names=listed(names, _LISTED),
        )
        notes.append(Note(text))
    return notes
