"""The arithmetic behind a score, line by line, as a student would write it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import lab_figures, outcome_names
from entropy_gui._sandbox.state import Lab
from entropy_gui._scoring.scores import Score

_MOST_TERMS = 24


@dataclass(frozen=True)
class Step:
    caption: str  # may hold the user's text
    formula: str  # numbers and signs only
    result: float | None
    block: int | None = None
    final: bool = False


def score_name(score: Score) -> str:
    return {Score.GAIN: _("Information gain"), Score.RATIO: _("Gain ratio"), Score.GINI: _("Gini decrease")}[score]


def impurity_symbol(score: Score) -> str:
    return "G" if score is Score.GINI else "H"


def rounding_remark() -> str:
    return _("Computed at full precision and shown rounded, so a last digit can differ.")


def _terms(parts: list[str], sign: str, count: int) -> str:
    return f" {sign} ".join(parts + (["…"] if count > len(parts) else []))


def entropy_formula(counts: Iterable[int] | np.ndarray) -> str:
    present = np.asarray(counts)[np.asarray(counts) > 0]
    total = int(present.sum())
    parts = [f"{n}/{total} log₂ {n}/{total}" for n in present[:_MOST_TERMS].tolist()]
    return "−" + _terms(parts, "−", len(present)) if parts else "0"


def gini_formula(counts: np.ndarray) -> str:
    present = counts[counts > 0]
    parts = [f"({n}/{present.sum()})²" for n in present[:_MOST_TERMS].tolist()]
    return "1 − " + _terms(parts, "−", len(present)) if parts else "0"


def working(analysis: Analysis, most_blocks: int = 40) -> list[Step]:
    scored, order = analysis.scored, analysis.data.classes.order
    by_gini = scored.score is Score.GINI
    formula = gini_formula if by_gini else entropy_formula
    sizes = scored.sizes
    known = int(sizes.sum())
    first = _("Before the split, on the {n} rows with a value", n=known) if scored.blanks else _("Before the split")
    steps = [Step(first, formula(scored.blocks.sum(axis=0)[order]), scored.before)]
    for block in range(min(analysis.block_count, most_blocks)):
        counts = scored.blocks[block][order]
        steps.append(
            Step(analysis.block_text(block, named=True), formula(counts), float(scored.impurities[block]), block)
        )
    if analysis.block_count > most_blocks:
        steps.append(
            Step(_("… and {n} more blocks, all counted below", n=analysis.block_count - most_blocks), "", None)
        )
    weighted = [
        f"{size}/{known} × {figure(value) if value else 0}"
        for size, value in zip(sizes[:most_blocks].tolist(), scored.impurities[:most_blocks].tolist(), strict=True)
    ]
    caption = (
        _("Weighted by size (Gini index, lower is better)") if by_gini else _("Weighted by size (conditional entropy)")
    )
    steps.append(Step(caption, _terms(weighted, "+", analysis.block_count) if known else "0", scored.after))
    difference = f"{figure(scored.before)} − {figure(scored.after)}"
    name = score_name(Score.GINI if by_gini else Score.GAIN)
    if scored.blanks:
        difference = f"{known}/{known + scored.blanks} × ({difference})"
        name = _("{score}, times the share of rows with a value", score=name)
    steps.append(Step(name, difference, scored.decrease, final=scored.score is not Score.RATIO))
    if scored.score is Score.RATIO:
        caption = _("Split information, blanks as one more block") if scored.blanks else _("Split information")
        steps.append(Step(caption, entropy_formula(np.append(sizes, scored.blanks)), scored.split_information))
        quotient = (
            f"{figure(scored.decrease)} ÷ {figure(scored.split_information)}" if scored.split_information else "0"
        )
        steps.append(Step(score_name(Score.RATIO), quotient, scored.value, final=True))
    return steps


def _mean_formula(weights: Iterable[float], chances: Iterable[float], log: str, over: bool = False) -> str:
    """−Σ w log c; with `over`, Σ w log(w/c)."""
    pairs = [(f"{w:.4g}", f"{c:.4g}") for w, c in zip(weights, chances, strict=True) if w]
    return (
        " + ".join(f"{w} {log}({w} ÷ {c})" for w, c in pairs)
        if over
        else "−" + " − ".join(f"{w} {log} {c}" for w, c in pairs)
    )


def lab_working(lab: Lab) -> list[Step]:
    figures, log, q = lab_figures(lab), "ln" if lab.nats else "log₂", lab.prediction
    p = figures.shares.tolist()
    steps = [
        Step(
            _("Entropy H(P), the mean surprise"),
            entropy_formula(lab.counts).replace("log₂", log),
            figures.entropy,
            final=not q,
        ),
        Step(_("Ceiling, for equal shares"), f"{log} {len(p)}", figures.ceiling),
    ]
    if q:
        difference = f"{figure(figures.cross_entropy)} − {figure(figures.entropy)}"
        loss = _("Log loss, if the true label is {name}", name=outcome_names(lab)[lab.label])
        steps += [
            Step(_("Cross-entropy H(P, Q)"), _mean_formula(p, q, log), figures.cross_entropy, final=True),
            Step(_("KL divergence KL(P‖Q) = H(P, Q) − H(P)"), difference, figures.divergence),
            Step(_("The other way, KL(Q‖P)"), _mean_formula(q, p, log, over=True), figures.reverse_divergence),
            Step(loss, f"−{log} {q[lab.label]:.4g}", figures.log_loss),
            Step(_("H(Q): the lower, the more confident"), _mean_formula(q, q, log), figures.prediction_entropy),
        ]
    return steps
