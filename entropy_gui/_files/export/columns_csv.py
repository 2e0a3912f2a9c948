"""Write every column's bins with their rates, WoE and information value, in the order of what the columns explain."""

from collections.abc import Iterator
from typing import BinaryIO

from entropy_gui._files.export.rates_csv import rate_headings, rate_numbers
from entropy_gui._files.export.spreadsheet import with_filter, write_csv
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.explains import explains_of, in_bins
from entropy_gui._sandbox.analysis.rates import rates_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import number_text, percent
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.rates import rates_text
from entropy_gui._scoring.progress import Progress, part_of, unwatched


def write_columns(file: BinaryIO, sandbox: Sandbox, progress: Progress = unwatched) -> None:
    write_csv(file, with_filter(_rows(sandbox, progress), dataset_of(sandbox).filters_text))


def columns_text(sandbox: Sandbox) -> str:
    """Return the same as rounded tables for a terminal, one for each column but the identifiers."""
    data, tables = dataset_of(sandbox), []
    for feature, bins in explains_of(sandbox).items():
        if not data.is_identifier(feature):
            heading = _("{name} explains {share}.", name=data.name_of(feature), share=percent(bins.explains))
            tables.append(f"{heading}\n{rates_text(in_bins(sandbox, feature))}")
    return "\n\n\n".join(tables)


def _rows(sandbox: Sandbox, progress: Progress) -> Iterator[list[str]]:
    """Yield one row for each bin. An identifier has only a row for all of its values, since each would be a bin."""
    data, binned = dataset_of(sandbox), explains_of(sandbox, part_of(progress, 0, 0.2))
    evidence = data.event is not None and not data.measure
    where = data.conditions_text(sandbox.conditions) if sandbox.conditions else ""
    for done, (feature, bins) in enumerate(binned.items()):
        progress(0.2 + 0.8 * done / len(binned))
        rates = rates_of(Analysis(in_bins(sandbox, feature)))
        if not done:
            of_column = [_("Information value of the column")] if evidence else []
            yield [_("Column"), _("Explains"), *of_column, *rate_headings(rates, evidence)]
        figures: list[float | None]
        if data.is_identifier(feature):
            lines, figures = [replace(rates.total, condition=_("identifier"), information=None)], [None, None]
        else:
            lines, figures = [line for line in rates.lines if line.weight], [bins.explains, rates.information_value]
        about = [data.name_of(feature), *map(_number, figures if evidence else figures[:1])]
        for line in lines:
            label = _(" and ").join([where, line.condition]) if where else line.condition
            remark = [_("adjusted: 0.5 added to both counts") if line.adjusted else ""] if evidence else []
            yield [*about, label, *map(_number, rate_numbers(rates, line, evidence)), *remark]


def _number(value: float | None) -> str:
    return "" if value is None else number_text(value)
