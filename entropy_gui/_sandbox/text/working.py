"""Write out the arithmetic behind a score, line by line, as a student would."""

from collections.abc import Iterable

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import fraction_text, weight_text
from entropy_gui._sandbox.scores.entropy import entropy_formula
from entropy_gui._sandbox.scores.record import terms
from entropy_gui._scoring.arrays import Indices, Sums

MAX_WRITTEN_BLOCKS = 1_000  # in what is copied, printed or exported
_WRITTEN_ROWS = 12  # up to this many, the squared errors of a measured target are written out one by one


class WorkingStep(Frozen):
    caption: str  # may hold the user's text
    formula: str  # numbers and signs only
    result: str  # empty for a line that is only a caption
    block: int | None = None
    final: bool = False


def working_text(steps: Iterable[WorkingStep]) -> str:
    return "\n".join(
        f"{step.caption}: {step.formula} = {step.result}" if step.result else step.caption for step in steps
    )


def rounding_remark() -> str:
    return _("Computed at full precision and shown rounded, so a last digit can differ.")


def impurity_step(analysis: Analysis, caption: str, sums: Sums, rows: Indices | None, block: int | None) -> WorkingStep:
    """Write out one block's impurity. `rows` are given if they are few enough to be written out one by one."""
    data, node = analysis.data, analysis.node_data
    result, weight = data.figure(float(node.criterion.impurity(sums))), float(node.criterion.weight(sums))
    if data.measure is None:
        return WorkingStep(caption, analysis.score.formula(sums[data.classes.order]), result, block)
    formula, mean = analysis.score.formula(sums), data.measure.text(float(node.means(sums)))
    if rows is not None and len(rows):
        distances = (data.measure.distance_text(each) for each in data.outcomes[rows] - node.means(sums))
        factors = ("" if each == 1 else f"{weight_text(each)} × " for each in node.sample.weights_of(rows))
        squares = " + ".join(f"{factor}{distance}²" for factor, distance in zip(factors, distances, strict=True))
        formula = f"({squares}) ÷ {weight_text(weight)} = {formula}"
    if weight and not analysis.sandbox.hidden:
        caption = _("{block}: around the mean {mean}", block=caption, mean=mean)
    return WorkingStep(caption, formula, result, block)


def working(analysis: Analysis, most_blocks: int = 40) -> list[WorkingStep]:
    """Write out the score of the blocks: the impurity before, that of each block, their weighted mean, and the fall."""
    scored, score, data, node = analysis.scored, analysis.score, analysis.data, analysis.node_data
    count, scored_weight = len(scored.parts), float(scored.sizes.sum())
    left_out = scored.left_out_weight
    first = _("Before the split")
    if left_out:
        first = _("Before the split, on the {n} rows with a value", n=weight_text(scored_weight))
    rows, parts = node.rows[:0], None
    if data.measure and node.size <= _WRITTEN_ROWS:
        rows, parts = node.rows, analysis.blocks_of(node.rows)
    steps = [
        impurity_step(analysis, first, scored.parts.sum(axis=0), None if parts is None else rows[parts < count], None)
    ]
    for i, sums in enumerate(scored.parts[:most_blocks]):
        steps.append(
            impurity_step(
                analysis, analysis.block_text(i, named=True), sums, None if parts is None else rows[parts == i], i
            )
        )
    if count > most_blocks:
        steps.append(WorkingStep(_("… and {n} more blocks, all counted below", n=count - most_blocks), "", ""))
    shown = list(zip(scored.sizes[:most_blocks].tolist(), scored.impurities[:most_blocks].tolist(), strict=True))
    if data.measure:
        errors = terms([data.figure(size * value) for size, value in shown], "+", count)
        steps.append(
            WorkingStep(_("Squared error of the blocks together"), errors, data.figure(scored.after * scored_weight))
        )
    weighted = [f"{fraction_text(size, scored_weight)} × {data.figure(value) if value else 0}" for size, value in shown]
    steps.append(
        WorkingStep(_(score.weighted), terms(weighted, "+", count) if scored_weight else "0", data.figure(scored.after))
    )
    difference, name = f"{data.figure(scored.before)} − {data.figure(scored.after)}", _(score.decrease)
    if left_out:
        difference = f"{fraction_text(scored_weight, scored_weight + left_out)} × ({difference})"
        name = _("{score}, times the share of rows with a value", score=name)
    steps.append(WorkingStep(name, difference, data.figure(scored.decrease), final=not score.ratio))
    if score.ratio:
        caption = _("Split information, blanks as one more block") if left_out else _("Split information")
        information = data.figure(scored.split_information)
        steps.append(WorkingStep(caption, entropy_formula(np.append(scored.sizes, left_out)), information))
        quotient = f"{data.figure(scored.decrease)} ÷ {information}" if scored.split_information else "0"
        steps.append(WorkingStep(_(score.name), quotient, data.figure(scored.value), final=True))
    return steps
