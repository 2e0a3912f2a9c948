"""The entropy lab: edits to its bag and prediction, and the figures that it shows."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.data.classes import MARK_NAMES
from entropy_gui._sandbox.data.weights import holds_counts
from entropy_gui._sandbox.state import Lab, Sandbox
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.impurity import cross_entropy, divergence, entropy, shares, surprise
from entropy_gui._scoring.one_feature.groups import CategoryCounts

MOST_OUTCOMES = len(MARK_NAMES)
_MOST_BLOCKS = 50  # that the bag is compared with at each repaint


@dataclass(frozen=True, eq=False)
class LabFigures:
    """In the lab's unit. Without a prediction, the bag stands in for it."""

    shares: Floats
    surprises: Floats
    entropy: float
    ceiling: float
    cross_entropy: float
    divergence: float
    reverse_divergence: float
    log_loss: float
    prediction_entropy: float


def unit_per_bit(lab: Lab) -> float:
    return math.log(2) if lab.nats else 1.0


def lab_figures(lab: Lab) -> LabFigures:
    unit, p = unit_per_bit(lab), shares(lab.counts)
    q = shares(lab.prediction) if lab.prediction else p
    in_bits = (
        entropy(p),
        math.log2(len(p)),
        cross_entropy(p, q),
        divergence(p, q),
        divergence(q, p),
        surprise(q[lab.label]),
        entropy(q),
    )
    return LabFigures(p, surprise(p) * unit, *(float(bits) * unit for bits in in_bits))


def outcome_names(lab: Lab) -> tuple[str, ...]:
    if lab.names and not lab.built_in:
        return lab.names
    return tuple(map(_, lab.names or MARK_NAMES[: len(lab.counts)]))


def set_count(lab: Lab, outcome: int, count: int) -> Lab:
    """The bag keeps one mark at least."""
    counts = tuple(max(count, 0) if i == outcome else n for i, n in enumerate(lab.counts))
    return replace(lab, counts=counts) if any(counts) else lab


def set_predicted(lab: Lab, outcome: int, share: float) -> Lab:
    """The other outcomes share the rest, in the proportions that they had."""
    share = min(max(share, 0.0), 1.0)
    others = np.delete(lab.prediction, outcome)
    rest = shares(others if others.any() else np.ones(len(others))) * (1 - share)
    return replace(lab, prediction=tuple(np.insert(rest, outcome, share).tolist()))


def set_predicting(lab: Lab, on: bool) -> Lab:
    return replace(lab, prediction=(1 / len(lab.counts),) * len(lab.counts) if on else ())


def set_outcomes(lab: Lab, count: int) -> Lab:
    count = min(max(count, 2), MOST_OUTCOMES)
    counts = (*lab.counts, *(1,) * count)[:count]
    resized = Lab(counts if any(counts) else (1,) * count, label=min(lab.label, count - 1), nats=lab.nats)
    return lab if count == len(lab.counts) else set_predicting(resized, bool(lab.prediction))


def _whole_numbers(weights: Floats) -> list[int]:
    """The bag holds whole marks, so fractional weights become parts in a million."""
    whole = weights if holds_counts(weights) else np.where(weights > 0, np.maximum(shares(weights) * 1e6, 1), 0)
    return [round(count) for count in whole.tolist()]


def _filled(sandbox: Sandbox, names: Sequence[str], weights: Floats) -> Sandbox:
    counts: Sequence[int] = _whole_numbers(weights)
    outcomes = list(zip(names, counts, strict=True))
    if len(outcomes) > MOST_OUTCOMES:
        outcomes = [(name, count) for name, count in outcomes if count]
    if len(outcomes) > MOST_OUTCOMES:
        raise UserError(
            _("The lab holds up to {most} outcomes, and here are {n}.", most=MOST_OUTCOMES, n=len(outcomes))
        )
    if not any(counts):
        raise UserError(_("There are no rows to send to the lab."))
    if len(outcomes) == 1:
        outcomes.append((_("anything else"), 0))
    names, counts = zip(*outcomes, strict=True)
    lab = Lab(tuple(counts), tuple(names), nats=sandbox.lab.nats, built_in=sandbox.table.built_in)
    return replace(sandbox, lab=lab)


def send_block(sandbox: Sandbox, block: int | None) -> Sandbox:
    """Fill the bag with one block's classes, or with those of all rows."""
    analysis = Analysis(sandbox)
    if analysis.data.measure:
        raise UserError(_("The lab holds classes, and this target is a number."))
    counts = analysis.node_data.sums if block is None else analysis.sums_of(block)
    names, order = analysis.data.class_labels, analysis.data.classes.order
    return _filled(sandbox, [names[k] for k in order], counts[order])


def holds_strip(analysis: Analysis) -> bool:
    """Whether the bag is the classes of the strip's rows, so that the strip's split is a split of the bag."""
    return _holds(analysis, analysis.node_data.sums)


def is_from_strip(analysis: Analysis) -> bool:
    """Whether the bag is the strip's rows, or one of its blocks."""
    blocks = analysis.scored.parts
    alike = blocks[(blocks > 0).sum(axis=1) == np.count_nonzero(analysis.sandbox.lab.counts)]
    return holds_strip(analysis) or any(_holds(analysis, sums) for sums in alike[:_MOST_BLOCKS])


def _holds(analysis: Analysis, weights: Floats) -> bool:
    lab, data = analysis.sandbox.lab, analysis.data
    if data.measure:
        return False
    names = lab.names or (MARK_NAMES[: len(lab.counts)] if data.table.scratch else ())
    rows = zip(data.class_labels, _whole_numbers(weights), strict=True)
    bag = {name: count for name, count in zip(names, lab.counts, strict=False) if count}
    return bool(bag) and bag == {name: count for name, count in rows if count}


def typed_count(lab: Lab, outcome: int, text: str) -> Lab:
    digits = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", digits):
        raise UserError(
            _("“{text}” is not a count.", text=text), _("Type a whole number of up to 12 digits, such as 9.")
        )
    count = int(digits.replace(",", ""))
    if not count and sum(lab.counts) == lab.counts[outcome]:
        raise UserError(_("The bag cannot be empty."), _("Give another class a count first."))
    return set_count(lab, outcome, count)


def send_column(sandbox: Sandbox, index: int) -> Sandbox:
    """Fill the bag with a categorical column's own values."""
    node_data = node_data_of(sandbox)
    counts = node_data.profile(index)
    if not isinstance(counts, CategoryCounts):
        raise UserError(_("Only a categorical column has a distribution to send."))
    labels = sandbox.table.columns[index].labels
    return _filled(sandbox, [labels[code] for code in counts.codes], node_data.criterion.weight(counts.sums))
