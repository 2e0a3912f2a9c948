"""What the strip says of the thing under the pointer."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import cell_text, percent, weight_text
from entropy_gui._ui.views.strip.hit_testing import Hit, Part


def _of_row(analysis: Analysis, row: int) -> str:
    data, weight = analysis.data, analysis.node_data.sample.weight_of(row)
    target = data.column(data.target.column)
    name = f"{target.name} = {cell_text(target, row)}" if data.measure else data.classes.names[data.classes.of_row[row]]
    value = cell_text(analysis.column, row) or _("blank")
    text = _(
        "Row {row}: {feature} = {value}, {name}", row=row + 1, feature=analysis.column.name, value=value, name=name
    )
    return text if weight == 1 else f"{text}\n" + _("weight {weight}", weight=weight_text(weight))


def _of_block(analysis: Analysis, block: int) -> str:
    data, node, sums = analysis.data, analysis.node_data, analysis.sums_of(block)
    if data.measure:
        mean = [_("mean {mean}", mean=data.measure.text(float(node.means(sums))))] * (not analysis.sandbox.hidden)
        lines = [f"n = {weight_text(sums[0])}", *mean] if sums[0] else []
    else:
        present = (k for k in data.classes.order if sums[k])
        lines = [f"{data.classes.names[k]}: {weight_text(sums[k])} ({percent(sums[k] / sums.sum())})" for k in present]
    return "\n".join([analysis.block_text(block, named=True), *lines])


def tip_for(analysis: Analysis, hit: Hit) -> str:
    if hit.part is Part.MARK:
        return _of_row(analysis, hit.index)
    if hit.part in (Part.CARD, Part.BLOCK):
        return _of_block(analysis, hit.index)
    if hit.part is Part.CHIP:
        return analysis.column.labels[hit.index]
    tips = {
        Part.CUT: _("Drag to move the cut. Double-click to type its value."),
        Part.BLANKS: _("Choose what becomes of the rows that have no value."),
    }
    return tips.get(hit.part, "")
