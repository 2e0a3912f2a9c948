"""Write the table of rates for a spreadsheet, as a CSV file or as text to paste. Its numbers are not rounded."""

import csv
import io
from collections.abc import Callable, Iterator
from typing import BinaryIO

from entropy_gui._files.export.spreadsheet import inert, with_filter, write_csv
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import BlockRate, Rates, rates_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.rates import class_text, size_heading, subject_text
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.tree import Groups

_LINES_AT_ONCE = 2_000


def write_rates(file: BinaryIO, sandbox: Sandbox, view: View, progress: Progress = unwatched) -> None:
    write_csv(
        file, with_filter(_rows(sandbox, view, number_text, progress), dataset_of(sandbox).filters_text), are_inert=True
    )


def rates_to_paste(sandbox: Sandbox, view: View, decimal_point: str = ".") -> str:
    """Return the cells between tabs. A spreadsheet reads pasted numbers by the user's locale."""
    text = io.StringIO()

    def spell(number: float) -> str:
        return number_text(number).replace(".", decimal_point)

    csv.writer(text, "excel-tab", lineterminator="\n").writerows(_rows(sandbox, view, spell, unwatched))
    return text.getvalue()


def _rows(sandbox: Sandbox, view: View, spell: Callable[[float], str], progress: Progress) -> Iterator[list[str]]:
    rates = rates_of(Analysis(sandbox))
    evidence = view.evidence and rates.event is not None
    yield list(map(inert, rate_headings(rates, evidence)))
    for block in range(rates.count + 1):
        if block % _LINES_AT_ONCE == 0:
            progress(block / (rates.count + 1))
        line = rates.line(block) if block < rates.count else rates.total
        numbers = ["" if number is None else spell(number) for number in rate_numbers(rates, line, evidence)]
        remark = [_("adjusted: 0.5 added to both counts") if line.adjusted else ""] if evidence else []
        yield [inert(_condition(rates.analysis, line)), *numbers, *remark]


def _condition(analysis: Analysis, line: BlockRate) -> str:
    """Name a block with every value of its group and the way to its node, since the cell must speak for itself."""
    conditions = analysis.sandbox.conditions
    if line.block is None:
        return analysis.data.conditions_text(conditions)
    if analysis.arrangement and line.block < analysis.block_count:
        own = Groups(analysis.feature, (analysis.arrangement.group(line.block),))
        return analysis.data.conditions_text([*conditions, (own, 0)])
    return analysis.data.conditions_text([*conditions, (analysis.split, line.block)])


def rate_headings(rates: Rates, evidence: bool) -> list[str]:
    data, interval = rates.data, [_("95% interval: low"), _("95% interval: high")]
    headings = [_("Block"), size_heading(data), _("Share")]
    if data.measure:
        return [*headings, subject_text(data), *interval]
    if rates.event is None:
        return headings + [_("Rate of {event}", event=class_text(data, k)) for k in data.classes.order]
    headings += [_("Events"), subject_text(data), *interval, _("Lift")]
    if evidence:
        headings += [_("WoE: ln(non-event share / event share)"), _("Information value"), _("Remark")]
    return headings


def rate_numbers(rates: Rates, line: BlockRate, evidence: bool) -> list[float | None]:
    numbers: list[float | None] = [line.weight, line.share]
    interval = line.interval or (None, None)
    if measure := rates.data.measure:
        return numbers + [None if value is None else measure.centre + value for value in (line.mean, *interval)]
    if rates.event is None:
        return numbers + [line.class_shares[k] if line.weight else None for k in rates.data.classes.order]
    numbers += [line.events, line.rate, *interval, line.lift]
    return [*numbers, line.woe, line.information] if evidence else numbers
