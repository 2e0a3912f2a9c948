"""One line for each kind of doubt, however many columns share it."""

from entropy_gui._files.reading.cells.doubts import Doubt
from entropy_gui._files.reading.cells.kinds import Typed
from entropy_gui._files.reading.notes import quoted
from entropy_gui._i18n import later, nlater
from entropy_gui._sandbox.data.table import BLANK_CODE, Note


def column_notes(columns: list[Typed]) -> list[Note]:
    in_use = [typed for typed in columns if not typed.column.ignored]
    notes = []
    for doubt in Doubt:
        if names := [typed.column.name for typed in in_use if doubt in typed.doubts]:
            message, setting = doubt.value
            notes.append(Note(later(message, columns=quoted(names)), setting))
    return notes + _stray_notes(in_use) + _spelling_notes(in_use)


def _stray_notes(columns: list[Typed]) -> list[Note]:
    with_strays = [(typed.column, typed.column.strays) for typed in columns if typed.column.strays is not None]
    if not with_strays:
        return []
    text = nlater(
        "{n} cell in {columns} is not a number or date like the rest and counts as blank: {words}.",
        "{n} cells in {columns} are not numbers or dates like the rest and count as blank: {words}.",
        sum(int((strays != BLANK_CODE).sum()) for _column, strays in with_strays),
        columns=quoted(column.name for column, _strays in with_strays),
        words=quoted(dict.fromkeys(word for column, _strays in with_strays for word in column.labels[:10])),
    )
    return [Note(text, "kinds")]


def _spelling_notes(columns: list[Typed]) -> list[Note]:
    merged = {typed.column.name: typed.merged for typed in columns if typed.merged}
    if not merged:
        return []
    spelling, label = next(iter(merged.values()))
    text = later(
        "In {columns}, values that differ only in case, spacing, a full stop or Unicode form are one value: "
        "{spelling} is {label}.",
        columns=quoted(merged),
        spelling=quoted([spelling]),
        label=quoted([label]),
    )
    return [Note(text, "merge_spellings")]
