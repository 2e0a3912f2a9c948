"""One line for each kind of doubt, however many columns share it."""

from entropy_gui._files.reading.kinds import Typed
from entropy_gui._files.reading.listing import quoted
from entropy_gui._files.reading.outcome import Doubt
from entropy_gui._i18n import Text, later, nlater
from entropy_gui._sandbox.data.table import BLANK_CODE, Note


def column_notes(columns: list[Typed]) -> list[Note]:
    in_use = [typed for typed in columns if not typed.column.ignored]
    notes = []
    for doubt in Doubt:
        if names := [typed.column.name for typed in in_use if doubt in typed.doubts]:
            notes.append(Note(*_wording(doubt, quoted(names))))
    return notes + _stray_notes(in_use) + _spelling_notes(in_use)


def _wording(doubt: Doubt, columns: str) -> tuple[Text, str]:
    match doubt:
        case Doubt.DECIMAL_POINT:
            return later(
                "In {columns}, a point was read as the decimal mark and a comma as thousands.", columns=columns
            ), "decimal"
        case Doubt.DECIMAL_COMMA:
            return later(
                "In {columns}, a comma was read as the decimal mark and a point as thousands.", columns=columns
            ), "decimal"
        case Doubt.MIXED_DECIMALS:
            return later("In {columns}, both points and commas were read as decimal marks.", columns=columns), "decimal"
        case Doubt.UNIT_ASSUMED:
            return later(
                "In {columns}, numbers without a unit were taken to share that of the others.", columns=columns
            ), "kinds"
        case Doubt.MIXED_UNITS:
            return later(
                "The numbers in {columns} have different units, so they are categories.", columns=columns
            ), "kinds"
        case Doubt.ROUNDED:
            return later(
                "Some numbers in {columns} differ only after 15 digits and count as equal.", columns=columns
            ), "kinds"
        case Doubt.CODES:
            return later(
                "The numbers in {columns} have leading zeros, so they are categories.", columns=columns
            ), "kinds"
        case Doubt.TOO_MANY_WORDS:
            return later(
                "Too many cells in {columns} are neither numbers nor dates, so all are categories.", columns=columns
            ), "kinds"
        case Doubt.DAY_FIRST:
            return later("Dates in {columns} were read day first: 01/02 is 1 February.", columns=columns), "day_first"
        case Doubt.MONTH_FIRST:
            return later("Dates in {columns} were read month first: 01/02 is 2 January.", columns=columns), "day_first"
        case Doubt.SHORT_YEARS:
            return later("Two-digit years in {columns} were read as 1969 to 2068.", columns=columns), "kinds"
        case Doubt.TIME_ZONES:
            return later("Times in {columns} were converted from their time zones to UTC.", columns=columns), ""
        case Doubt.DURATIONS:
            return later(
                "Times in {columns} pass 24:00 and were read as numbers: 36:30 is 36.5.", columns=columns
            ), "kinds"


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
