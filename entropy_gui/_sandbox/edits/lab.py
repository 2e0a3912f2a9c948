"""Fill the lab's bag from the open table, and tell whether it still holds what the strip does."""

from collections.abc import Sequence

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.data.classes import MARK_NAMES
from entropy_gui._sandbox.data.weights import holds_counts
from entropy_gui._sandbox.lab.bags import MAX_OUTCOMES
from entropy_gui._sandbox.lab.joint import strip_fits
from entropy_gui._sandbox.state import Lab, LabPage, Sandbox
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.impurity import shares
from entropy_gui._scoring.one_feature.groups import CategoryCounts

_MAX_BLOCKS = 50  # that the bag is compared with at each repaint


def _as_bag(weights: Floats) -> list[float]:
    """Keep whole counts, and turn fractional weights into probabilities."""
    return [float(weight) for weight in (weights if holds_counts(weights) else shares(weights))]


def _filled(sandbox: Sandbox, names: Sequence[str], weights: Floats) -> Sandbox:
    outcomes = list(zip(names, _as_bag(weights), strict=True))
    if len(outcomes) > MAX_OUTCOMES:
        outcomes = [(name, count) for name, count in outcomes if count]
    if len(outcomes) > MAX_OUTCOMES:
        raise UserError(_("The lab holds up to {most} outcomes, and here are {n}.", most=MAX_OUTCOMES, n=len(outcomes)))
    if not weights.any():
        raise UserError(_("There are no rows to send to the lab."))
    if len(outcomes) == 1:
        outcomes.append((_("anything else"), 0))
    old = sandbox.lab
    lab = Lab(
        counts=tuple(count for _name, count in outcomes),
        names=tuple(name for name, _count in outcomes),
        nats=old.nats,
        built_in=sandbox.table.built_in,
        page=LabPage.BAG if old.page is LabPage.JOINT else old.page,
        joint=old.joint,
    )
    return replace(sandbox, lab=lab)


def send_block(sandbox: Sandbox, block: int | None) -> Sandbox:
    """Fill the bag with one block's classes, or with those of all rows."""
    analysis = Analysis(sandbox)
    if analysis.data.measure:
        raise UserError(_("The lab holds classes, and this target is a number."))
    counts = analysis.node_data.sums if block is None else analysis.sums_of(block)
    names, order = analysis.data.class_labels, analysis.data.classes.order
    return _filled(sandbox, [names[k] for k in order], counts[order])


def is_from_strip(analysis: Analysis) -> bool:
    """Return whether the lab shows the strip's rows: as its joint table, or all or one block of them as its bag."""
    lab, blocks = analysis.sandbox.lab, analysis.scored.parts
    if lab.page is LabPage.JOINT:
        return not lab.joint and strip_fits(analysis)
    alike = blocks[(blocks > 0).sum(axis=1) == np.count_nonzero(lab.counts)]
    return any(_holds(analysis, sums) for sums in [analysis.node_data.sums, *alike[:_MAX_BLOCKS]])


def _holds(analysis: Analysis, weights: Floats) -> bool:
    lab, data = analysis.sandbox.lab, analysis.data
    if data.measure:
        return False
    names = lab.names or (MARK_NAMES[: len(lab.counts)] if data.table.scratch else ())
    rows = zip(data.class_labels, _as_bag(weights), strict=True)
    bag = {name: count for name, count in zip(names, lab.counts, strict=False) if count}
    return bool(bag) and bag == {name: count for name, count in rows if count}


def send_column(sandbox: Sandbox, index: int) -> Sandbox:
    """Fill the bag with a categorical column's own values."""
    node_data = node_data_of(sandbox)
    counts = node_data.profile(index)
    if not isinstance(counts, CategoryCounts):
        raise UserError(_("Only a categorical column has a distribution to send."))
    labels = sandbox.table.columns[index].labels
    return _filled(sandbox, [labels[code] for code in counts.codes], node_data.criterion.weight(counts.sums))
