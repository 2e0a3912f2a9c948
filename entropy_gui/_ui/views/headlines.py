"""The key number of each stage, for the side panels and for lecture mode."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import lab_figures
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.phrases import accuracy_text, tree_summary
from entropy_gui._sandbox.text.working import score_name
from entropy_gui._scoring.scores import Score
from entropy_gui._ui.session.controller import Controller

Said = tuple[str, str, str, str, str]  # title, number, unit, a line on it, and that line's colour


def _strip(controller: Controller) -> Said:
    analysis = controller.analysis
    unit = _("bits") if analysis.sandbox.score is Score.GAIN else ""
    return (
        score_name(analysis.sandbox.score),
        figure(analysis.scored.value),
        unit,
        analysis.standing(),
        "best" if analysis.best else "soft",
    )


def _tree(controller: Controller) -> Said:
    tree = controller.tree
    if tree is None:
        return _("Accuracy"), "…", "", _("Counting…"), "soft"
    if tree.test_confusion.any():
        seen = controller.sandbox.tree_saw_test_rows
        title = _("Test accuracy, on rows it has seen") if seen else _("Test accuracy")
        return title, accuracy_text(tree.test_confusion), "", tree_summary(tree), "soft"
    return _("Accuracy"), accuracy_text(tree.confusion), "", tree_summary(tree), "soft"


def _lab(controller: Controller, alone: bool) -> Said:
    """With a prediction, the number that a drag of it changes is the large one."""
    lab = controller.sandbox.lab
    figures = lab_figures(lab)
    unit = _("nats") if lab.nats else _("bits")
    if not lab.prediction:
        line = _("Between 0 for a pure bag and {ceiling} for equal shares.", ceiling=figure(figures.ceiling))
        return _("Entropy of the bag"), figure(figures.entropy), unit, line, "soft"
    named = {"H(P)": figures.entropy, "H(Q)": figures.prediction_entropy}
    if alone:
        named |= {"KL(P‖Q)": figures.divergence, "KL(Q‖P)": figures.reverse_divergence, _("log loss"): figures.log_loss}
    line = " · ".join(f"{name} {figure(value)}" for name, value in named.items())
    return _("Cross-entropy H(P, Q)"), figure(figures.cross_entropy), unit, line, "soft"


def headline(controller: Controller, stage: Stage, alone: bool = False) -> Said:
    """`alone` is for a headline with no working under it."""
    said = (
        _lab(controller, alone)
        if stage is Stage.LAB
        else _tree(controller)
        if stage is Stage.TREE
        else _strip(controller)
    )
    title, number, unit, line, colour = said
    if controller.sandbox.hidden:
        return title, "?", unit, _("Answers are hidden. Press H to reveal them."), "soft"
    return title, number, unit, line, colour
