"""Error against the number of leaves, with a line that prunes and regrows the tree as it is dragged."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_size import CrossValidation, PathFit
from entropy_gui._sandbox.data.formatting import measure_text
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.text.phrases import leaves_text
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._ui.parts.chart import ChartView
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, Ring, Series
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree import sizing
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, column, label, row, tooltip, wrapped


@dataclass(frozen=True, eq=False)
class Curves:
    """Each array has an entry for every step of the path."""

    sizes: Indices
    training: Floats
    unseen: Floats | None
    unseen_name: str
    right_size: int | None

    @classmethod
    def of(cls, fit: PathFit, folds: CrossValidation | None) -> "Curves":
        data, folds = fit.whole.data, folds if folds and folds.automatic and fit.held_out is None else None

        def shown(errors: Floats) -> Floats:
            """Return the RMSE or the Brier score. Two classes err alike, and the usual Brier score counts one."""
            errors = np.maximum(errors, 0)
            return np.sqrt(errors) if data.measure else errors / 2 if len(data.classes.names) == 2 else errors

        unseen = folds.errors.errors if folds else fit.held_out
        name = _("unseen rows") if folds else _("held-out rows")
        best = folds.right_size if folds else None
        return cls(fit.path.sizes, shown(fit.training), None if unseen is None else shown(unseen), name, best)


def size_chart(curves: Curves, leaves: int, on_path: bool, measured: bool) -> Chart:
    """Return the errors against the number of leaves, with the line at the present tree."""
    series = [Series(curves.sizes, curves.training, _("training rows"), "soft")]
    rings = []
    if curves.unseen is not None:
        series.append(Series(curves.sizes, curves.unseen, curves.unseen_name))
        if (best := curves.right_size) is not None:
            rings.append(Ring(curves.sizes[best], curves.unseen[best]))
    return Chart(
        ChartAxis(_("leaves"), logarithmic=True),
        ChartAxis(_("RMSE:") if measured else _("Error (Brier):")),
        series,
        rings=rings,
        line=ChartLine(leaves, dashed=not on_path),
        stops=curves.sizes,
    )


def _explanation(measured: bool) -> str:
    if measured:
        meaning = _("RMSE is the square root of the mean squared error.")
    else:
        meaning = _("The error is the mean squared error of the predicted class shares (Brier score).")
    return meaning + "\n" + _("The keys [ and ] move the line. A ring marks the right size.")


class SizeBox(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.curve = ChartView(session, look, _("How big should it be?"))
        self.curve.chosen.connect(lambda step: session.edit(prune_to_step, step))
        self._leaves, self._absence = label("", "title"), wrapped("soft")
        self._hint, self._alpha = LineLabel("soft"), label("", "soft")
        self._leaves.setStyleSheet(f"color: {look.code('best')}")
        self._alpha.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._alpha.setToolTip(tooltip(_("The least cost per leaf at which cost-complexity pruning gives this tree")))
        self.setLayout(
            column(
                row(label(_("How big should it be?"), "title"), STRETCH, self._leaves),
                self._absence,
                self.curve,
                row(self._hint, self._alpha),
                spacing=2,
            )
        )

    def follow(self) -> None:
        session = self._session
        tree, sandbox = session.tree.value, session.sandbox
        fit = None if sandbox.hidden or tree is None else sizing.path_fit(session)
        self._leaves.setText(leaves_text(tree) if tree else "")
        self._absence.setText(_("Click Right size, or grow a tree, to see how its error goes with its size."))
        self._absence.setVisible(sandbox.whole_tree.split is None)
        for each in (self.curve, self._hint, self._alpha):  # they keep their room while the curve is worked out
            each.setVisible(sandbox.whole_tree.split is not None and not sandbox.hidden)
        if tree is None or fit is None:
            self.curve.show_chart(None)
            self._alpha.clear()
            return
        step = fit.step_of(tree)
        curves = Curves.of(fit, None if tree.test else sizing.cross_validation(session))
        measured = tree.data.measure is not None
        self.curve.show_chart(size_chart(curves, len(tree.leaves), step is not None, measured))
        self.curve.setToolTip(tooltip(_explanation(measured)))
        self._hint.say(_("Drag the line to prune or regrow"))
        self._alpha.setText("" if step is None else f"α = {measure_text(fit.path.alphas[step]) if step else 0}")
