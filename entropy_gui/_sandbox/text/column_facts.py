"""Say how each column was read: its kind and range, its blanks, its role, and whatever is doubtful about it."""

import math
from collections.abc import Mapping
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _, ngettext, nlater
from entropy_gui._sandbox.analysis.dependencies import routing_settings
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.row_filter import passing
from entropy_gui._sandbox.data.table import Column, Kind, Note
from entropy_gui._sandbox.data.weights import may_be_sampling_weights
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.column_remarks import ColumnRemark, remarks_of
from entropy_gui._sandbox.text.lists import quoted
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._scoring.arrays import Mask
from entropy_gui._scoring.progress import Progress, map_chunks

_CELLS_PER_COLUMN = 2_000  # what looking at one column costs, however few its rows
_YEARS = range(1_500, 2_200)  # these are written without a comma


class ColumnFacts(Frozen):
    """These facts hold for a column as it was read, whatever the target and the node.

    The figures are those of the rows that pass the filters, and the remarks are about all rows.
    """

    blank_share: float
    lowest: float  # of a number or a date; NaN for a category, or if every cell is blank
    highest: float
    category_count: int
    remarks: tuple[ColumnRemark, ...]
    has_remark_on_cells: bool  # there is more to say than that it is an identifier
    may_be_weight: bool

    @property
    def is_doubtful(self) -> bool:
        return any(remark.doubtful for remark in self.remarks)


# A change to one column, or to the target, leaves the other columns the same objects.
_known: WeakKeyDictionary[Column, dict[bool, ColumnFacts]] = WeakKeyDictionary()


def _facts(column: Column, is_identifier: bool) -> ColumnFacts:
    known = _known.setdefault(column, {})
    if is_identifier not in known:
        values, blank_share = column.values, 1 - np.count_nonzero(column.known()) / max(len(column.values), 1)
        has_range = column.ordered and len(values) > 0
        lowest, highest = (np.fmin.reduce(values), np.fmax.reduce(values)) if has_range else (np.nan, np.nan)
        remarks = () if column.formula else tuple(remarks_of(column, is_identifier))  # they are about reading
        on_cells = len(remarks) > (1 if is_identifier else 0)
        known[is_identifier] = ColumnFacts(
            float(blank_share),
            float(lowest),
            float(highest),
            len(column.labels),
            remarks,
            on_cells,
            may_be_sampling_weights(column),
        )
    return known[is_identifier]


def _among(facts: ColumnFacts, column: Column, rows: Mask) -> ColumnFacts:
    """Return the facts with the figures of some rows only."""
    values = column.values[rows & column.known()]
    facts = replace(facts, blank_share=1 - len(values) / max(int(rows.sum()), 1))
    if not column.ordered:
        return replace(facts, category_count=len(np.unique(values)))
    lowest, highest = (values.min(), values.max()) if len(values) else (np.nan, np.nan)
    return replace(facts, lowest=float(lowest), highest=float(highest))


def _cost(sandbox: Sandbox) -> int:
    to_read = [column for column in sandbox.table.columns if sandbox.filters or column not in _known]
    return len(to_read) * (sandbox.table.row_count + _CELLS_PER_COLUMN)


@slow_result(depends_on=(routing_settings,), cost=_cost, after=ranking_of, follows_drag=True)
def column_facts_of(sandbox: Sandbox, progress: Progress) -> Mapping[int, ColumnFacts]:
    """Return the facts of every column, whether or not it is a feature."""
    data, columns = dataset_of(sandbox), sandbox.table.columns
    identifiers, indices = set(filter(data.is_identifier, data.features)), range(len(columns))
    rows = passing(sandbox.table, sandbox.filters) if sandbox.filters else None

    def facts_of(index: int) -> ColumnFacts:
        facts = _facts(columns[index], index in identifiers)
        return facts if rows is None else _among(facts, columns[index], rows)

    def facts_of_chunk(chunk: slice) -> list[ColumnFacts]:
        return list(map(facts_of, indices[chunk]))

    return dict(enumerate(chain(*map_chunks(facts_of_chunk, indices, sandbox.table.row_count, progress))))


def reading_note(sandbox: Sandbox, facts: Mapping[int, ColumnFacts]) -> Note | None:
    """Point to the columns on whose reading there is a remark, the doubtful ones first."""
    data, columns = dataset_of(sandbox), sandbox.table.columns
    remarked = [index for index in facts if facts[index].has_remark_on_cells and not columns[index].ignored]
    if not remarked or sandbox.table.built_in:
        return None
    names = quoted(map(data.name_of, sorted(remarked, key=lambda index: not facts[index].is_doubtful)))
    text = nlater(
        "Check how {n} column was read: {names}.",
        "Check how {n} columns were read: {names}.",
        len(remarked),
        names=names,
    )
    return Note(text, "columns")


def _ends_text(column: Column, lowest: float, highest: float) -> list[str]:
    """Write the two ends of a range briefly: dates without their times, and numbers with enough digits to differ."""
    if column.kind is Kind.DATE:
        return [value_text(column, end).partition(" ")[0] for end in (lowest, highest)]
    ends = [end + float(column.origin) for end in (lowest, highest)]
    are_years = all(end.is_integer() and int(end) in _YEARS for end in ends)
    largest, span = max(map(abs, ends)), highest / 2 - lowest / 2
    digits = min(3 + max(int(math.log10(largest) - math.log10(span)) - 1, 0), 15) if span and largest else 6

    def written(end: float) -> str:
        if are_years:
            return f"{end:.0f}"
        whole = f"{end:,.0f}" if 10 ** (digits - 1) <= abs(end) < 1e15 else f"{end + 0.0:,.{digits}g}"
        return brief_figure(end, whole) if digits == 3 and abs(end) >= 1e8 else whole

    return [written(end).replace("-", "−") for end in ends]


def reading_text(column: Column, facts: ColumnFacts | None) -> str:
    """Say what a column was read as: "number · 0 to 48", or "4 categories"."""
    if not column.ordered:
        return ngettext("{n} category", "{n} categories", facts.category_count if facts else len(column.labels))
    kind = _("number") if column.kind is Kind.NUMERIC else _("time of day") if column.clock else _("date")
    if facts is None or np.isnan(facts.lowest):
        return kind
    low, high = _ends_text(column, facts.lowest, facts.highest)
    span = low if facts.lowest == facts.highest else _("{low} to {high}", low=low, high=high)
    return f"{kind} · {span} {column.unit}".rstrip()


def role_text(sandbox: Sandbox, data: Dataset, index: int) -> str:
    """Name a column's role, unless it is a plain feature."""
    key = data.structure.key
    if index == sandbox.target.column:
        return _("the target (a guess)") if sandbox.target_guessed else _("the target")
    if sandbox.table.columns[index].ignored:
        return _("ignored")
    if index in data.tied_to_target:
        return _("gives the target away")
    if data.weight and index == data.weight.column:
        return _("counts the cases") if data.counted else _("weighs the rows")
    if index == sandbox.holdout.column:
        return _("marks the held-out rows")
    if key and index in key.columns:
        return _("groups the rows")
    return _("time column") if index == data.structure.time else ""
