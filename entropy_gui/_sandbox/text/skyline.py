"""Put a skyline into words: its heading, each of its bars, and the one that stands out."""

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._sandbox.analysis.skyline import Skyline, SkylineBar
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, value_text, weight_text
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._scoring.trees.tree import Cuts, Groups


def overall_text(node: NodeData) -> str:
    """Say what the target is like in all of a node's rows."""
    data = node.data
    target, rows = data.name_of(data.target.column), weight_text(node.weight if data.counted else node.size)
    if not node.size:
        return _("No rows.")
    is_weighted = data.weight is not None and not data.counted
    if data.measure:
        mean = data.measure.text(float(node.means(node.sums)))
        if is_weighted:
            return _("{target} has a weighted mean of {mean} over {rows} rows.", target=target, mean=mean, rows=rows)
        return _("{target} averages {mean} over {rows} rows.", target=target, mean=mean, rows=rows)
    if data.event is None:
        return _("{target} has {n} classes in {rows} rows.", target=target, n=int((node.sums > 0).sum()), rows=rows)
    share = percent(node.sums[data.event] / node.weight)
    event = class_text(data, data.event)
    if is_weighted:
        return _("{event} in {share} of the weight of {rows} rows.", event=event, share=share, rows=rows)
    return _("{event} in {share} of {rows} rows.", event=event, share=share, rows=rows)


def key_text(data: Dataset) -> str:
    """Say how to read the bars."""
    if data.measure:
        return _("A bar is as wide as its rows, and shows its mean against that of all rows; a hollow one is blank.")
    if data.event is None:
        return _("A bar is as wide as its rows, and is divided among the classes; an outlined one is blank.")
    return _("A bar is as wide as its rows and as tall as its rate; a hollow one is blank.")


def _value_label(column: Column, values: tuple[float, ...], block: int) -> str:
    """Write one of a column's few values. A number loses digits such as those of 1.7999999523, if it stays distinct."""
    short = [float(f"{value:.7g}") for value in values]
    is_rounded = column.kind is Kind.NUMERIC and not values[block].is_integer() and len(set(short)) == len(values)
    return value_text(column, short[block] if is_rounded else values[block])


def bar_label(data: Dataset, skyline: Skyline, bar: SkylineBar) -> str:
    """Name a bar's rows: "≤ 30", "Sunny" or "blank"."""
    if bar.is_pooled and isinstance(skyline.split, Groups):
        return ngettext("{n} other value", "{n} other values", len(skyline.split.groups[bar.block]))
    if skyline.values and not bar.is_blank:
        return f"= {_value_label(data.column(skyline.split.feature), skyline.values, bar.block)}"
    if isinstance(skyline.split, Cuts) and not (skyline.split.cuts or bar.is_blank) and skyline.bars[-1].is_blank:
        return _("not blank")
    if isinstance(skyline.split, Cuts):
        return data.bin_text(skyline.split, bar.block)
    return data.branch_text(skyline.split, bar.block)


def _class_name(data: Dataset, of_class: int) -> str:
    """Name a class beside a figure. One without a letter is quoted, or it would read as part of the figure."""
    name = data.classes.names[of_class]
    return name if any(map(str.isalpha, name)) else f"“{name}”"


def bar_figure(data: Dataset, skyline: Skyline, bar: SkylineBar) -> str:
    """Write a bar's mean or rate. With several classes and no event, the class is named."""
    value = bar.prediction[skyline.shown]
    if data.measure:
        return data.measure.text(value)
    rate = percent(value, 0 if value >= 0.1 else 1)
    return rate if data.event is not None else f"{_class_name(data, skyline.shown)} {rate}"


def bar_text(data: Dataset, skyline: Skyline, bar: SkylineBar) -> str:
    """Describe a bar in full, for its tooltip."""
    figure = bar_figure(data, skyline, bar)
    if not data.measure and data.event is None:
        present = (k for k in data.classes.order if bar.prediction[k])
        figure = _(", ").join(f"{_class_name(data, k)} {percent(bar.prediction[k], 0)}" for k in present)
    return _(
        "{block}: {figure}, in {rows} rows ({share} of all)",
        block=bar_label(data, skyline, bar),
        figure=figure,
        rows=weight_text(bar.weight),
        share=percent(bar.share),
    )
