"""Write out the arithmetic of each page of the lab, line by line."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure, fraction_text
from entropy_gui._sandbox.lab.bags import Bag, are_counts, is_split, lab_figures, outcome_names, share_texts
from entropy_gui._sandbox.lab.draws import outcomes_drawn, running_mean
from entropy_gui._sandbox.lab.impurities import LabImpurity, impurity_of
from entropy_gui._sandbox.lab.joint import JointTable, joint_table_of
from entropy_gui._sandbox.lab.questions import questioning_of
from entropy_gui._sandbox.scores.record import MAX_TERMS, terms
from entropy_gui._sandbox.state import Lab, LabPage
from entropy_gui._sandbox.text.working import WorkingStep
from entropy_gui._scoring.measures.impurity import shares


def _present_shares(weights: Sequence[float]) -> list[str]:
    """Write each share above 0: counts over their total, and probabilities as they are."""
    total = sum(weights)
    if are_counts(weights):
        return [fraction_text(weight, total) for weight in weights if weight]
    return share_texts(weight / total for weight in weights if weight)


def _bracketed(share: str) -> str:
    return f"({share})" if "/" in share else share


def _formula(impurity: LabImpurity, weights: Sequence[float]) -> str:
    texts = _present_shares(weights)
    if impurity.is_entropy:
        return "−" + terms([f"{p} {impurity.log} {p}" for p in texts[:MAX_TERMS]], "−", len(texts))
    if impurity.key == "gini":
        return "1 − " + " − ".join(f"{_bracketed(p)}²" for p in texts)
    return "1 − " + texts[int(np.argmax([weight for weight in weights if weight]))]


def _impurity_step(impurity: LabImpurity, caption: str, weights: Sequence[float]) -> WorkingStep:
    return WorkingStep(caption, _formula(impurity, weights), figure(float(impurity.of(weights))))


class _Shares(NamedTuple):
    p: str
    q: str


def _pairs(first: Sequence[float], second: Sequence[float]) -> list[_Shares]:
    """Write the shares of two bags side by side, for the outcomes that the first one holds."""
    both = zip(first, share_texts(shares(first)), share_texts(shares(second)), strict=True)
    return [_Shares(p, q) for weight, p, q in both if weight]


def _entropy_step(impurity: LabImpurity, lab: Lab) -> WorkingStep:
    return _impurity_step(impurity, _("Entropy H(P), the mean surprise"), lab.counts)


def _cross_entropy_steps(impurity: LabImpurity, lab: Lab) -> list[WorkingStep]:
    figures = lab_figures(replace(lab, nats=impurity.nats))
    formula = "−" + " − ".join(f"{p} {impurity.log} {q}" for p, q in _pairs(lab.counts, lab.prediction))
    difference = f"{figure(figures.cross_entropy)} − {figure(figures.entropy)}"
    return [
        WorkingStep(_("Cross-entropy H(P, Q)"), formula, figure(figures.cross_entropy)),
        WorkingStep(_("KL divergence KL(P‖Q) = H(P, Q) − H(P)"), difference, figure(figures.divergence)),
    ]


def _prediction_steps(impurity: LabImpurity, lab: Lab) -> list[WorkingStep]:
    figures, log = lab_figures(lab), impurity.log
    cross_entropy, divergence = _cross_entropy_steps(impurity, lab)
    reverse = " + ".join(f"{q} {log}({_bracketed(q)} ÷ {_bracketed(p)})" for q, p in _pairs(lab.prediction, lab.counts))
    loss = _("Log loss, if the true label is {name}", name=outcome_names(lab)[lab.label])
    return [
        replace(cross_entropy, final=not is_split(lab)),
        divergence,
        WorkingStep(_("The other way, KL(Q‖P)"), reverse, figure(figures.reverse_divergence)),
        WorkingStep(loss, f"−{log} {share_texts(shares(lab.prediction))[lab.label]}", figure(figures.log_loss)),
    ]


def split_figures(impurity: LabImpurity, lab: Lab) -> tuple[float, float]:
    """Return the impurity of the two bags poured together, and their own impurities weighted by size."""
    blocks = np.array([lab.counts, lab.prediction])
    return float(impurity.of(blocks.sum(axis=0))), float(shares(blocks.sum(axis=1)) @ impurity.of(blocks))


def _split_steps(impurity: LabImpurity, lab: Lab) -> list[WorkingStep]:
    together = np.add(lab.counts, lab.prediction).tolist()
    before, after = split_figures(impurity, lab)
    weighted = " + ".join(
        f"{fraction_text(sum(weights), sum(together))} × {figure(float(impurity.of(weights)))}"
        for weights in (lab.counts, lab.prediction)
    )
    difference = f"{figure(before)} − {figure(after)}"
    return [
        _impurity_step(impurity, _("Both bags poured together"), together),
        WorkingStep(_(impurity.score.weighted), weighted, figure(after)),
        WorkingStep(_(impurity.score.decrease), difference, figure(before - after), final=True),
    ]


def _bag_steps(impurity: LabImpurity, lab: Lab) -> list[WorkingStep]:
    first = _entropy_step(impurity, lab) if impurity.is_entropy else _impurity_step(impurity, _("Bag P"), lab.counts)
    if not lab.prediction:
        count = len(lab.counts)
        formula = f"{impurity.log} {count}" if impurity.is_entropy else f"1 − 1/{count}"
        ceiling = WorkingStep(_("Ceiling, for equal shares"), formula, figure(float(impurity.of([1] * count))))
        return [replace(first, caption=first.caption if impurity.is_entropy else impurity.title, final=True), ceiling]
    if is_split(lab):
        steps = [replace(first, caption=_("Bag P")), _impurity_step(impurity, _("Bag Q"), lab.prediction)]
        steps += _split_steps(impurity, lab)
        return steps + _prediction_steps(impurity, lab) if impurity.is_entropy else steps
    if not impurity.is_entropy:
        return [replace(first, final=True), _impurity_step(impurity, _("Bag Q"), lab.prediction)]
    confidence = _impurity_step(impurity, _("H(Q): the lower, the more confident"), lab.prediction)
    return [first, *_prediction_steps(impurity, lab), confidence]


def _mean_surprise_step(impurity: LabImpurity, lab: Lab, believed: Bag) -> WorkingStep:
    drawn = np.bincount(outcomes_drawn(lab, lab.draws), minlength=len(lab.counts)).tolist()
    costs = impurity.costs(lab.counts if believed is Bag.P else lab.prediction).tolist()
    total = " + ".join(f"{n} × {figure(cost)}" for n, cost in zip(drawn, costs, strict=True) if n)
    caption = _("Mean surprise of the draws") if believed is Bag.P else _("The same, for someone who believes Q")
    return WorkingStep(caption, f"({total}) ÷ {lab.draws}", figure(running_mean(lab, believed)[-1]))


def _draw_steps(impurity: LabImpurity, lab: Lab) -> list[WorkingStep]:
    steps = [_mean_surprise_step(impurity, lab, Bag.P)] if lab.draws else []
    if not lab.shows_entropy:
        return steps
    steps.append(_entropy_step(impurity, lab))
    if lab.prediction and lab.draws:
        steps.append(_mean_surprise_step(impurity, lab, Bag.Q))
    return steps + _cross_entropy_steps(impurity, lab) if lab.prediction else steps


def _exactness(lab: Lab) -> str:
    """Say when the average equals the entropy or the cross-entropy, and when it only comes near."""
    questioning = questioning_of(lab)
    if questioning.average == np.inf:
        return _("Q rules out a mark that P holds, so its questions would never find that mark.")
    if lab.prediction and questioning.is_exact:
        return _("Every share of Q is a power of ½, so the average is exactly the cross-entropy and the waste is KL.")
    if lab.prediction:
        return _("Not every share of Q is a power of ½, so the average can be above or below the cross-entropy.")
    if questioning.is_exact:
        return _("Every share is a power of ½, so the average is exactly H.")
    return _("Not every share is a power of ½, so the average is above H. For n draws at once it is below H + 1/n.")


def _question_steps(impurity: LabImpurity, lab: Lab) -> list[WorkingStep]:
    questioning = questioning_of(lab)
    lengths, chances, at_once = questioning.lengths, questioning.chances, questioning.at_once
    if at_once == 1:
        parts = list(zip(_present_shares(lab.counts), lengths[chances > 0], strict=True))
    else:  # runs that take as many questions make one term
        distinct = np.unique(lengths[chances > 0])
        parts = list(zip(share_texts(chances[lengths == n].sum() for n in distinct), distinct, strict=True))
    formula = " + ".join(f"{share} × {figure(length, 0)}" for share, length in parts)
    if at_once > 1:
        formula = f"({formula}) ÷ {at_once}"
    caption = _("Each share times its number of questions")
    average, entropy = figure(questioning.average), float(impurity.of(lab.counts))
    steps = [WorkingStep(caption, formula, average, final=True)]
    if not lab.shows_entropy:
        return steps
    steps += [
        _entropy_step(impurity, lab),
        WorkingStep(_("Wasted questions"), f"{average} − {figure(entropy)}", figure(questioning.average - entropy)),
    ]
    if lab.prediction:
        steps += _cross_entropy_steps(impurity, lab)
    return [*steps, WorkingStep(_exactness(lab), "", "")]


def _joint_steps(impurity: LabImpurity, table: JointTable) -> list[WorkingStep]:
    def difference(caption: str, whole: float, part: float, final: bool = False) -> WorkingStep:
        return WorkingStep(caption, f"{figure(whole)} − {figure(part)}", figure(whole - part), final=final)

    cells = table.cells
    return [
        _impurity_step(impurity, _("H(X), from the columns' totals"), cells.sum(axis=0).tolist()),
        _impurity_step(impurity, _("H(Y), from the rows' totals"), cells.sum(axis=1).tolist()),
        WorkingStep(
            _("H(X, Y), from all the cells"), _cells_formula(impurity, cells.ravel().tolist()), figure(table.both)
        ),
        difference("H(X|Y) = H(X, Y) − H(Y)", table.both, table.y),
        difference("H(Y|X) = H(X, Y) − H(X)", table.both, table.x),
        difference("I(X; Y) = H(X) − H(X|Y)", table.x, table.x_given_y, final=True),
    ]


def _cells_formula(impurity: LabImpurity, cells: list[float]) -> str:
    """Write the entropy of many cells, with equal cells as one term."""
    repeats = Counter(_present_shares(cells))
    parts = [f"{p} {impurity.log} {p}" if n == 1 else f"{n} × {p} {impurity.log} {p}" for p, n in repeats.items()]
    return "−" + terms(parts[:MAX_TERMS], "−", len(parts))


def lab_working(analysis: Analysis) -> list[WorkingStep]:
    """Write out the arithmetic of the lab's current page."""
    lab, impurity = analysis.sandbox.lab, impurity_of(analysis.sandbox)
    if lab.page is LabPage.JOINT:
        return _joint_steps(impurity, joint_table_of(analysis))
    steps_of_page = {LabPage.BAG: _bag_steps, LabPage.DRAW: _draw_steps, LabPage.QUESTIONS: _question_steps}
    return steps_of_page[lab.page](impurity, lab)
