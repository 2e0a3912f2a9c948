"""Show the number that the lab's current page is about, and the arithmetic behind it."""

from PySide6.QtWidgets import QWidget

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.lab.bags import is_split, lab_figures
from entropy_gui._sandbox.lab.draws import running_mean
from entropy_gui._sandbox.lab.impurities import LabImpurity, impurity_of
from entropy_gui._sandbox.lab.joint import joint_table_of
from entropy_gui._sandbox.lab.questions import questioning_of
from entropy_gui._sandbox.lab.working import lab_working, split_figures
from entropy_gui._sandbox.state import Lab, LabPage, Stage
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.controls import STRETCH, column
from entropy_gui._ui.widgets.side_panel import Headline, Said, StepList, scrolling


def _listed(named: dict[str, float]) -> str:
    return " · ".join(f"{name} {figure(value)}" for name, value in named.items())


def _of_bags(impurity: LabImpurity, lab: Lab, alone: bool) -> Said:
    """Return the headline of the bags.

    Two bags of counts are a split, and a second bag of probabilities is a prediction of the first.
    """
    own, symbol = float(impurity.of(lab.counts)), impurity.score.symbol
    if not lab.prediction:
        ceiling = figure(float(impurity.of([1] * len(lab.counts))))
        line = _("Between 0 for a pure bag and {ceiling} for equal shares.", ceiling=ceiling)
        return Said(impurity.title, figure(own), impurity.unit, line, "soft")
    if is_split(lab):
        before, after = split_figures(impurity, lab)
        line = _("If the two bags are the blocks of a split.")
        return Said(_(impurity.score.decrease), figure(before - after), impurity.unit, line, "soft")
    if not impurity.is_entropy:
        return Said(
            impurity.title, figure(own), "", _listed({f"{symbol}(Q)": float(impurity.of(lab.prediction))}), "soft"
        )
    figures, line = lab_figures(lab), _("The mean surprise of someone who believes Q while P is true.")
    if alone:
        line = _listed(
            {"KL(P‖Q)": figures.divergence, "KL(Q‖P)": figures.reverse_divergence, _("log loss"): figures.log_loss}
        )
    return Said(_("Cross-entropy H(P, Q)"), figure(figures.cross_entropy), impurity.unit, line, "soft")


def _of_draws(impurity: LabImpurity, lab: Lab) -> Said:
    entropy = figure(float(impurity.of(lab.counts)))
    if not (lab.draws or lab.shows_entropy):
        return Said(_("Mean surprise of the draws"), "?", impurity.unit, "")
    if not lab.draws:
        return Said(impurity.title, entropy, impurity.unit, _("This is the surprise to expect of one draw."), "soft")
    title = ngettext("Surprise of {n} draw", "Mean surprise of {n} draws", lab.draws)
    line = _("In the long run it settles on the entropy, {entropy}.", entropy=entropy)
    if len({count for count in lab.counts if count}) == 1:
        line = _("With equal shares, every draw is equally surprising. Drag a bar to change that.")
    return Said(title, figure(running_mean(lab)[-1]), impurity.unit, line if lab.shows_entropy else "")


def _of_questions(impurity: LabImpurity, lab: Lab) -> Said:
    line = _("It can never be below H = {entropy}.", entropy=figure(float(impurity.of(lab.counts))))
    if lab.prediction:
        figures = lab_figures(replace(lab, nats=False))
        line = _listed({"H(P)": figures.entropy, "H(P, Q)": figures.cross_entropy, "KL(P‖Q)": figures.divergence})
    average = figure(questioning_of(lab).average)
    return Said(_("Average number of questions"), average, _("for each draw"), line if lab.shows_entropy else "")


def headline(session: Session, alone: bool = False) -> Said:
    """Return the number that the page is about. With `alone`, there is no working beside it."""
    lab, impurity = session.sandbox.lab, impurity_of(session.sandbox)
    if lab.page is LabPage.JOINT:
        information, line = joint_table_of(session.analysis).information, _("What knowing one tells about the other.")
        return Said(_("Mutual information I(X; Y)"), figure(information), impurity.unit, line, "soft")
    if lab.page is LabPage.DRAW:
        return _of_draws(impurity, lab)
    if lab.page is LabPage.QUESTIONS:
        return _of_questions(impurity, lab)
    return _of_bags(impurity, lab, alone)


class LabPanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.headline, self.steps = Headline(look), StepList(look)
        self.setLayout(column(self.headline, scrolling(column(self.steps, STRETCH)), spacing=0))
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session = self._session
        if session.view.stage is Stage.LAB:
            self.headline.say(*headline(session), hidden=session.sandbox.hidden)
            steps = lab_working(session.analysis)[: session.part(Introduced).working_lines]
            self.steps.show_steps(steps, session.sandbox.hidden)
