"""Plot the error against the number of leaves, with a line that prunes and regrows the tree as it is dragged."""

import numpy as np
from PySide6.QtWidgets import QWidget

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_size import CrossValidation, PathFit
from entropy_gui._sandbox.analysis.tree_stats import Performance, TreeStats
from entropy_gui._sandbox.analysis.trust import is_handful
from entropy_gui._sandbox.data.formatting import measure_text, weight_text
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.state import Mode
from entropy_gui._sandbox.text.phrases import leaves_text
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.trees.path_errors import PathErrors
from entropy_gui._ui.parts.chart import ChartView
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, ChartSeries, Ring, percentage
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree import sizing
from entropy_gui._ui.widgets.controls import LineLabel, column, tooltip, wrapped


class Curves(Frozen, eq=False):
    """Each array has an entry for every step of the path."""

    sizes: Indices
    training: Floats
    unseen: Floats | None
    unseen_name: str
    right_size: int | None
    axis: ChartAxis  # says what the numbers are

    @classmethod
    def of(cls, fit: PathFit, folds: CrossValidation | None, counts_errors: bool) -> "Curves":
        """Choose the errors to plot.

        A textbook counts the rows that are wrong. They are plotted as shares, since the training rows and the held-out
        ones differ in number. Right size goes by the Brier score, which also sees the rates.
        """
        data = fit.whole.data
        if folds and (fit.held_out or not folds.automatic):
            folds = None

        def shown(errors: PathErrors) -> Floats:
            losses = np.maximum(errors.errors, 0)
            if data.measure:
                return np.sqrt(losses)
            if counts_errors:
                return errors.mistakes / (errors.weight or 1)
            return losses / 2 if len(data.classes.names) == 2 else losses  # two classes err alike; one is counted

        unseen = folds.errors if folds else fit.held_out
        name = _("unseen rows") if folds else _("held-out rows")
        best = folds.right_size if folds and not counts_errors else None
        axis = ChartAxis(_("RMSE:") if data.measure else _("Error (Brier):"))
        if counts_errors:
            axis = ChartAxis(_("Error rate:"), text=percentage)
        return cls(fit.path.sizes, shown(fit.training), shown(unseen) if unseen else None, name, best, axis)


def size_chart(curves: Curves, leaves: int, on_path: bool, own_error: float | None) -> Chart:
    """Return the errors against the number of leaves, with the line at the present tree and a ring at `own_error`."""
    series = [ChartSeries(curves.sizes, curves.training, _("training rows"), "soft")]
    rings = [] if own_error is None else [Ring(leaves, own_error)]
    if curves.unseen is not None:
        series.append(ChartSeries(curves.sizes, curves.unseen, curves.unseen_name))
        if (best := curves.right_size) is not None:
            rings.append(Ring(curves.sizes[best], curves.unseen[best]))
    return Chart(
        ChartAxis(_("leaves"), logarithmic=True),
        curves.axis,
        series,
        rings=rings,
        line=ChartLine(leaves, dashed=not on_path),
        stops=curves.sizes,
    )


def _wrong_of(performance: Performance) -> str:
    wrong = performance.weight - float(performance.confusion.trace())
    return f"{weight_text(max(wrong, 0))}/{weight_text(performance.weight)}"


def _counts_text(tree: TreeStats) -> str:
    """Say how many rows the present tree gets wrong."""
    training = _wrong_of(tree.training)
    if tree.test is None:
        return _("This tree gets {training} training rows wrong.", training=training)
    return _(
        "This tree gets {training} training rows and {held_out} held-out rows wrong.",
        training=training,
        held_out=_wrong_of(tree.test),
    )


def _own_error(tree: TreeStats) -> float | None:
    """Return the present tree's error rate, on the held-out rows if there are any."""
    accuracy = (tree.test or tree.training).accuracy
    return None if accuracy is None else 1 - accuracy


def _explanation(measured: bool, counts_errors: bool) -> str:
    lines = [_("The keys [ and ] move the line.")]
    if measured:
        lines.append(_("RMSE is the square root of the mean squared error."))
    elif not counts_errors:
        lines.append(_("The error is the mean squared error of the predicted class shares (Brier score)."))
    return "\n".join(lines)


class SizeBox(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.curve = ChartView(session, look, _("How big should it be?"))
        self.curve.chosen.connect(lambda step: session.edit(prune_to_step, step))
        self._leaves = LineLabel("title")
        self._counts, self._hint = wrapped(), LineLabel("soft")
        self._leaves.setStyleSheet(f"color: {look.code('best')}")
        self.setLayout(
            column(
                self._leaves,
                self.curve,
                self._counts,
                self._hint,
                spacing=2,
            )
        )

    def follow(self, beside_later_rows: bool) -> None:
        """Draw the curves. Beside a figure for later rows, the folds must not pass for the same test."""
        session = self._session
        tree, sandbox = session.tree.value, session.sandbox
        fit = None if sandbox.hidden or tree is None else sizing.path_fit(session)
        self._leaves.setText(leaves_text(tree) if tree else "")
        if tree is None or fit is None:
            self.curve.show_chart(None)
            return
        step = fit.step_of(tree)
        is_study, measured = session.mode is Mode.STUDY, tree.data.measure is not None
        folds = None if tree.test or (is_study and is_handful(tree.data)) else sizing.cross_validation(session)
        counts_errors = is_study and not measured
        # A tree that was pruned some other way is on neither curve, and would be read as the one that is.
        own_error = _own_error(tree) if counts_errors and step is None else None
        curves = Curves.of(fit, folds, counts_errors)
        if beside_later_rows:
            curves = replace(curves, unseen_name=_("random rows"))
        self.curve.show_chart(size_chart(curves, len(tree.leaves), step is not None, own_error))
        self._counts.setText(_counts_text(tree) if counts_errors else "")
        self._counts.setVisible(counts_errors)
        alpha = "" if step is None else f"α = {measure_text(fit.path.alphas[step]) if step else 0}"
        price = _("Cost-complexity pruning gives this tree from {alpha} on.", alpha=alpha) if alpha else ""
        self.curve.setToolTip(tooltip(f"{_explanation(measured, is_study)}\n{price}".strip()))
        is_ringed = own_error is not None
        self._hint.say(
            _("The ring is this tree, pruned another way") if is_ringed else _("Drag the line to prune or regrow")
        )
