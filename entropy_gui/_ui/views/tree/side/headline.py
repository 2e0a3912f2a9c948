"""Choose the tree's large number: how well it ranks unseen rows if there is an event, or else how well it predicts."""

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.targeting import Targeting, targeting_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment, Basis, assessment_of, training_assessment
from entropy_gui._sandbox.analysis.yardstick import TREES, yardstick_for
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._sandbox.text import targeting as targeting_words
from entropy_gui._sandbox.text import trust
from entropy_gui._sandbox.text.forest import yardstick_text
from entropy_gui._sandbox.text.phrases import leaves_text
from entropy_gui._sandbox.text.rates import subject_text
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.commands.pruning_steps import PruningSteps
from entropy_gui._ui.widgets.side_panel import Said


def shown_assessment(session: Session) -> Assessment | None:
    """Return the figures for the headline, or None until they are there.

    A textbook counts the training rows and the held-out ones, so Study cross-validates only for the size curve.
    """
    tree = session.tree.value
    if tree and session.mode is Mode.STUDY and not tree.test:
        return session.result(training_assessment)
    return session.result(assessment_of) if tree else None


def shown_targeting(session: Session, assessment: Assessment | None) -> Targeting | None:
    """Return the leaves to act on, if the headline is about ranking."""
    tree = session.tree.value
    if session.mode is not Mode.EXPLORE or session.sandbox.hidden or tree is None or assessment is None:
        return None
    return targeting_of(tree, assessment, session.view.acted_share)


def panel_headline(session: Session, assessment: Assessment | None, targeting: Targeting | None) -> Said:
    tree, data = session.tree.value, session.analysis.data
    if tree is None or assessment is None:
        waiting = _("Cross-validating…") if tree else _("Counting…")
        return Said(trust.rows_title(Basis.FOLDS) if session.mode is Mode.EXPLORE else "", "…", "", waiting)
    if targeting:
        caught = targeting_words.share_text(targeting.caught)
        return Said(
            trust.rows_title(assessment.basis), caught, "", targeting_words.headline_line(data, targeting), "ink"
        )
    if session.mode is Mode.EXPLORE and len(tree.flat) == 1 and data.event is not None and not data.measure:
        # With a rare event, the accuracy of always saying no would look like a success.
        rate = percent(tree.fitted.predictions[0, data.event])
        return Said(subject_text(data), rate, "", trust.no_split_text(session.sandbox))
    figure, unit = trust.figure_text(data, assessment.figures.value), data.classes.names[0] if data.measure else ""
    return Said(trust.title_text(data, assessment.basis), figure, unit, trust.baseline_text(tree, assessment))


def yardstick_line(session: Session, assessment: Assessment | None, targeting: Targeting | None) -> str:
    """Return the sentence that puts a forest beside the headline in Explore. The forest grows in the background."""
    sandbox = session.sandbox
    if session.mode is not Mode.EXPLORE or sandbox.hidden or sandbox.root.split is None or assessment is None:
        return ""
    if (measure := yardstick_for(assessment)) is None:
        return ""
    if (yardstick := session.result(measure)) is None:
        waiting = _("Growing a forest of {n} trees, to show how much this tree leaves out…", n=TREES)
        return "" if measure.is_ready(sandbox) else waiting
    return yardstick_text(session.analysis.data, yardstick, assessment.figures, targeting)


def _poured_headline(session: Session, tree: TreeStats) -> Said:
    """Give the impurity that is left once the table has been poured, since that is what the baskets show."""
    score, criterion, resting = session.analysis.score, tree.criterion, tree.fitted.resting
    left = float(np.average(criterion.impurity(resting), weights=criterion.weight(resting)))
    return Said(
        _("{symbol} left in the leaves, weighted by size", symbol=score.symbol),
        "?" if session.view.waits_to_pour else tree.data.figure(left),
        "",
        _("At the root it is {value}.", value=tree.data.figure(float(criterion.impurity(tree.sums[0])))),
    )


def lecture_headline(session: Session) -> Said:
    """Return the headline for a lecture, which has no panel, so its two lines hold what matters most at the moment."""
    assessment, tree = shown_assessment(session), session.tree.value
    said = panel_headline(session, assessment, None)
    if position := session.part(PruningSteps).position:
        return said._replace(line=position.sentence, colour="ink")
    if tree is None or assessment is None:
        return said
    if session.view.poured and session.view.stage is Stage.TREE and tree.weights[0]:
        return _poured_headline(session, tree)
    caveat = trust.caveat_text(session.sandbox, tree.data, assessment.basis)
    rest = [said.line, caveat] if caveat and assessment.basis.is_held_out else [said.line]
    return said._replace(line=_("{leaves}. {rest}", leaves=leaves_text(tree), rest=" ".join(rest)))
