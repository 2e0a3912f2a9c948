"""Say what was decided about a column or is doubtful in it, each in one sentence with the action that changes it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import N_, Text, later, nlater
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.missing_codes import doubtful_codes
from entropy_gui._sandbox.data.roles import may_be_codes
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, ColumnChange, Kind, Note, Table
from entropy_gui._sandbox.text.lists import quoted

_MAX_WORDS = 10  # of one column, in a sentence


class Remedy(Frozen):
    """A remedy is one action.

    It either changes the column, through `_files/column_edits.py`, or leads to an import setting.
    """

    label: Text  # for its button
    change: ColumnChange | None = None
    setting: str = ""  # a field of ReadOptions


class ColumnRemark(Frozen):
    text: Text
    doubtful: bool  # the user should look at it; otherwise it only reports what was done
    remedy: Remedy | None = None


_AS_NUMBERS = Remedy(later("Read as numbers"), ColumnChange(kind=Kind.NUMERIC))
_AS_CATEGORIES = Remedy(later("Read as categories"), ColumnChange(kind=Kind.CATEGORICAL))
_DECIMAL_MARK = Remedy(later("Change the decimal mark…"), setting="decimal")
_DAY_ORDER = Remedy(later("Change the order…"), setting="day_first")
_SPELLINGS = Remedy(later("Keep them apart…"), setting="merge_spellings")


class _Wording(Frozen):
    message: str  # names one or several columns as {columns}
    remedy: Remedy | None = None
    doubtful: bool = False


_WORDINGS = {
    ReadingDecision.DECIMAL_POINT: _Wording(
        N_("In {columns}, a point was read as the decimal mark and a comma as thousands."), _DECIMAL_MARK, doubtful=True
    ),
    ReadingDecision.DECIMAL_COMMA: _Wording(
        N_("In {columns}, a comma was read as the decimal mark and a point as thousands."), _DECIMAL_MARK, doubtful=True
    ),
    ReadingDecision.MIXED_DECIMALS: _Wording(
        N_("In {columns}, both points and commas were read as decimal marks."), _DECIMAL_MARK, doubtful=True
    ),
    ReadingDecision.UNIT_ASSUMED: _Wording(
        N_("In {columns}, numbers without a unit were taken to share that of the others."), _AS_CATEGORIES
    ),
    ReadingDecision.ROUNDED: _Wording(N_("Some numbers in {columns} differ only after 15 digits and count as equal.")),
    ReadingDecision.DURATIONS: _Wording(N_("Times in {columns} pass 24:00 and were read as numbers: 36:30 is 36.5.")),
    ReadingDecision.MIXED_UNITS: _Wording(
        N_("The numbers in {columns} have different units, so they are categories."), _AS_NUMBERS, doubtful=True
    ),
    ReadingDecision.CODES: _Wording(
        N_("The numbers in {columns} have leading zeros, so they are categories."), _AS_NUMBERS
    ),
    ReadingDecision.NAMED_CODES: _Wording(
        N_("The numbers in {columns} are named like codes, so they are categories."), _AS_NUMBERS
    ),
    ReadingDecision.VERSIONS: _Wording(
        N_("The numbers in {columns} look like versions, so they are categories: 3.10 is not 3.1."), _AS_NUMBERS
    ),
    ReadingDecision.LETTER_CODES: _Wording(
        N_("The letters beside the numbers in {columns} are not a unit, so the cells are categories."), _AS_NUMBERS
    ),
    ReadingDecision.LISTS: _Wording(
        N_("Cells such as 1,3 in {columns} were read as lists of choices, so they are categories."), _AS_NUMBERS
    ),
    ReadingDecision.LABELS: _Wording(
        N_("In {columns}, words recur among a few numbers, so all are categories."), _AS_NUMBERS, doubtful=True
    ),
    ReadingDecision.TOO_MANY_WORDS: _Wording(
        N_("Too many cells in {columns} are neither numbers nor dates, so all are categories."),
        _AS_NUMBERS,
        doubtful=True,
    ),
    ReadingDecision.SKIPPED: _Wording(
        N_("In {columns}, (空) and (跳过) mark questions with no answer and count as blank.")
    ),
    ReadingDecision.CASE_KEPT: _Wording(
        N_("In {columns}, letter case seems to carry meaning, so values that differ in it stay apart.")
    ),
    ReadingDecision.CONTROLS: _Wording(N_("Invisible control characters were removed from cells in {columns}.")),
    ReadingDecision.STRAY_SEPARATORS: _Wording(
        N_("Stray commas or semicolons after the cells of {columns} were removed.")
    ),
    ReadingDecision.DAY_FIRST: _Wording(
        N_("Dates in {columns} were read day first: 01/02 is 1 February."), _DAY_ORDER, doubtful=True
    ),
    ReadingDecision.MONTH_FIRST: _Wording(
        N_("Dates in {columns} were read month first: 01/02 is 2 January."), _DAY_ORDER, doubtful=True
    ),
    ReadingDecision.SERIAL_DAYS: _Wording(
        N_("Numbers in {columns} were read as a spreadsheet's dates: 45292 is 1 January 2024."), doubtful=True
    ),
    ReadingDecision.SHORT_YEARS: _Wording(N_("Two-digit years in {columns} were read as 1969 to 2068.")),
    ReadingDecision.TIME_ZONES: _Wording(N_("Times in {columns} were converted from their time zones to UTC.")),
}


def remarks_of(column: Column, is_identifier: bool = False) -> list[ColumnRemark]:
    """Return all that there is to say about how a column was read, the doubtful first.

    This may sort the column, so a long table's remarks belong in a job.
    """
    remarks = _stray_remarks(column)
    for decision in column.decisions:
        wording = _WORDINGS[decision]
        remarks.append(ColumnRemark(later(wording.message, columns=_names([column])), wording.doubtful, wording.remedy))
    if column.notation.merged:
        remarks.append(ColumnRemark(_spelling_text([column]), doubtful=False, remedy=_SPELLINGS))
    for code in doubtful_codes(column):
        text = later("{value} stands apart from the other values. It may mean “no value”.", value=code)
        remedy = Remedy(later("Treat {value} as blank", value=code), ColumnChange(missing=(*column.missing, code)))
        remarks.append(ColumnRemark(text, doubtful=True, remedy=remedy))
    if may_be_codes(column):
        text = later("These numbers may be codes, whose order means nothing.")
        remarks.append(ColumnRemark(text, doubtful=True, remedy=_AS_CATEGORIES))
    if is_identifier:
        text = later("It seems to name rows, so it is listed last and never chosen automatically.")
        remedy = Remedy(later("Use it as a feature"), ColumnChange(never_identifier=True))
        remarks.append(ColumnRemark(text, doubtful=False, remedy=remedy))
    if column.description:
        remarks.append(ColumnRemark(later("The file describes it as “{text}”.", text=column.description), False))
    return sorted(remarks, key=lambda remark: not remark.doubtful)


def _stray_remarks(column: Column) -> list[ColumnRemark]:
    strays, remarks = _Strays.of(column), []
    if strays.missing:
        remedy = Remedy(later("Keep as a value"), ColumnChange(missing=()))
        remarks.append(ColumnRemark(_missing_text([column], [strays]), "NA" in strays.missing, remedy))
    if strays.unread:
        has_content = any(word[:1] != "." and any(map(str.isalnum, word)) for word in islice(strays.unread, 100))
        remarks.append(ColumnRemark(_unread_text([column], [strays]), doubtful=has_content, remedy=_AS_CATEGORIES))
    if strays.marked:
        remarks.append(ColumnRemark(_marked_text([column], [strays]), doubtful=False, remedy=_AS_CATEGORIES))
    return remarks


def column_notes(table: Table) -> list[Note]:
    """Return one note for each kind of decision, however many columns share it."""
    columns = [column for column in table.columns if not column.ignored]
    sharing: defaultdict[ReadingDecision, list[Column]] = defaultdict(list)
    for column in columns:
        for decision in column.decisions:
            sharing[decision].append(column)
    notes = []
    for decision, concerned in sharing.items():
        wording = _WORDINGS[decision]
        setting = (wording.remedy.setting or "kinds") if wording.remedy else ""
        notes.append(Note(later(wording.message, columns=_names(concerned)), setting))

    strays = {column: _Strays.of(column) for column in columns if column.strays is not None}
    for word, concerned in (
        (_missing_text, [column for column in strays if strays[column].missing]),
        (_unread_text, [column for column in strays if strays[column].unread]),
        (_marked_text, [column for column in strays if strays[column].marked]),
    ):
        if concerned:
            notes.append(Note(word(concerned, [strays[column] for column in concerned]), "kinds"))
    if merged := [column for column in columns if column.notation.merged]:
        notes.append(Note(_spelling_text(merged), _SPELLINGS.setting))
    return notes


class _Strays(Frozen):
    """Sort a column's cells that are kept as written, by what became of them.

    Each text comes with its number of rows.
    """

    missing: dict[str, int]  # codes that were made blank
    unread: dict[str, int]  # words among numbers or dates
    marked: dict[str, int]  # numbers with a mark

    @classmethod
    def of(cls, column: Column) -> "_Strays":
        found = cls({}, {}, {})
        if column.strays is None:
            return found
        rows = np.flatnonzero(column.strays != BLANK_CODE)
        codes, first_rows, counts = np.unique(column.strays[rows], return_index=True, return_counts=True)
        have_values = column.known()[rows[first_rows]]
        for code, count, has_value in zip(codes.tolist(), counts.tolist(), have_values.tolist(), strict=True):
            text = column.stray_texts[code]
            group = found.marked if has_value else found.missing if text in column.missing else found.unread
            group[text] = count
        return found


def _names(columns: Iterable[Column]) -> str:
    return quoted(column.name for column in columns)


def _examples(groups: Iterable[dict[str, int]]) -> str:
    return quoted(dict.fromkeys(text for group in groups for text in islice(group, _MAX_WORDS)))


def _missing_text(columns: Sequence[Column], strays: Sequence[_Strays]) -> Text:
    return nlater(
        "{n} cell in {columns} holds a code for “no value” and counts as blank: {words}.",
        "{n} cells in {columns} hold a code for “no value” and count as blank: {words}.",
        sum(sum(each.missing.values()) for each in strays),
        columns=_names(columns),
        words=_examples(each.missing for each in strays),
    )


def _unread_text(columns: Sequence[Column], strays: Sequence[_Strays]) -> Text:
    return nlater(
        "{n} cell in {columns} is not a number or date like the rest and counts as blank: {words}.",
        "{n} cells in {columns} are not numbers or dates like the rest and count as blank: {words}.",
        sum(sum(each.unread.values()) for each in strays),
        columns=_names(columns),
        words=_examples(each.unread for each in strays),
    )


def _marked_text(columns: Sequence[Column], strays: Sequence[_Strays]) -> Text:
    return nlater(
        "{n} number in {columns} has a mark, and is sorted where it belongs: {words}.",
        "{n} numbers in {columns} have a mark, and are sorted where they belong: {words}.",
        sum(sum(each.marked.values()) for each in strays),
        columns=_names(columns),
        words=_examples(each.marked for each in strays),
    )


def _spelling_text(columns: Sequence[Column]) -> Text:
    example = next(column.notation.merged for column in columns if column.notation.merged)
    return later(
        "In {columns}, values that differ only in case, spacing, a full stop or Unicode form are one value: "
        "{spelling} is {label}.",
        columns=_names(columns),
        spelling=quoted([example.written]),
        label=quoted([example.label]),
    )
