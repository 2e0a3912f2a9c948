"""Put the table of rates into words and rounded figures, for the window and the text report."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import BlockRate, Rates, rates_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import figure, percent, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.columns import aligned
from entropy_gui._sandbox.text.phrases import caveats

NO_VALUE = "–"


def class_text(data: Dataset, of_class: int) -> str:
    """Name a class together with the target: "Churn = Yes", or "income > 50" for a class that is a range."""
    target, name = data.name_of(data.target.column), data.classes.names[of_class]
    return f"{target} {name}" if data.target.is_cut and name[0] in "≤>" else f"{target} = {name}"


def subject_text(data: Dataset) -> str:
    """Say what the table measures, as in "Rate of Churn = Yes"."""
    target = data.name_of(data.target.column)
    if data.measure:
        return _("Mean of {target}", target=target)
    if data.event is None:
        return _("Share of each class of {target}", target=target)
    return _("Rate of {event}", event=class_text(data, data.event))


def size_heading(data: Dataset) -> str:
    return _("Weight") if data.weight and not data.counted else _("Rows")


def value_text(data: Dataset, value: float | None) -> str:
    """Format a rate, or a mean for a numeric target."""
    return NO_VALUE if value is None else data.measure.text(value) if data.measure else percent(value)


def interval_text(data: Dataset, line: BlockRate) -> str:
    return " – ".join(value_text(data, end) for end in line.interval) if line.interval else NO_VALUE


def lift_text(line: BlockRate) -> str:
    return NO_VALUE if line.lift is None else f"{line.lift:.{2 if line.lift < 10 else 1 if line.lift < 100 else 0}f}×"


def woe_text(line: BlockRate, digits: int = 4) -> str:
    return NO_VALUE if line.woe is None else figure(line.woe, digits) + ("*" if line.adjusted else "")


def evidence_notes(rates: Rates) -> list[str]:
    """Give the formula of WoE, since tools differ in its sign, and say what the asterisk means."""
    if rates.event is None or rates.information_value is None:
        return []
    formula = _(
        "WoE = ln(share of the non-events ÷ share of the events), so it is negative where {event} is commoner.",
        event=class_text(rates.data, rates.event),
    )
    adjusted = _("* Adjusted: the block lacks one kind, so its WoE adds 0.5 to both counts.")
    return [formula, adjusted] if rates.any_adjusted else [formula]


def interval_notes(rates: Rates) -> list[str]:
    has_intervals = rates.event is not None or rates.data.measure
    return [_("Intervals use the effective size, (Σw)² ÷ Σw².")] if has_intervals and rates.uses_effective_size else []


def _columns(rates: Rates, lines: list[BlockRate], evidence: bool) -> list[list[str]]:
    """Return the table's columns, each with its heading first."""
    data = rates.data
    columns = [
        [_("Block"), *(line.condition for line in lines)],
        [size_heading(data), *(weight_text(line.weight) for line in lines)],
        [_("Share"), *(percent(line.share) for line in lines)],
    ]
    intervals = [_("95% interval"), *(interval_text(data, line) for line in lines)]
    if data.measure:
        columns += [[_("Mean"), *(value_text(data, line.mean) for line in lines)], intervals]
    elif rates.event is None:
        for k in data.classes.order:
            shares = (value_text(data, line.class_shares[k] if line.weight else None) for line in lines)
            columns.append([data.classes.names[k], *shares])
    else:
        columns += [
            [_("Events"), *(weight_text(line.events or 0) for line in lines)],
            [_("Rate"), *(value_text(data, line.rate) for line in lines)],
            intervals,
            [_("Lift"), *map(lift_text, lines)],
        ]
        if evidence:
            columns.append([_("WoE"), *("" if line.block is None else woe_text(line) for line in lines)])
    return columns


def rates_lines(rates: Rates, line: BlockRate, evidence: bool) -> list[str]:
    """Describe one block, with one fact to a line."""
    return [line.condition, *(f"{name}: {text}" for name, text in _columns(rates, [line], evidence)[1:])]


def rates_text(sandbox: Sandbox) -> str:
    rates = rates_of(Analysis(sandbox))
    data, value = rates.data, rates.information_value
    where = [data.conditions_text(sandbox.conditions)] if sandbox.conditions else []
    heading = _("{subject}, by {feature}", subject=subject_text(data), feature=rates.analysis.column.name)
    notes = [] if value is None else [_("Information value {value}", value=figure(value))]
    notes += evidence_notes(rates) + interval_notes(rates)
    rows = [list(row) for row in zip(*_columns(rates, [*rates.lines, rates.total], evidence=True), strict=True)]
    lines = [" · ".join([heading, *where, *caveats(sandbox, data)]), "", *aligned(rows), "", *notes]
    return "\n".join(lines).rstrip()
