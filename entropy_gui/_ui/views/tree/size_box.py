"""The size curve with its heading: the number of leaves, and the α that gives it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import measure_text
from entropy_gui._sandbox.text.phrases import leaves_text
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree import sizing
from entropy_gui._ui.views.tree.size_curve import Curves, SizeCurve
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, column, label, row, tooltip, wrapped


class SizeBox(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.curve, self._leaves, self._absence = SizeCurve(session, look), label("", "title"), wrapped("soft")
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
            self.curve.clear()
            self._alpha.clear()
            return
        step = fit.step_of(tree)
        curves = Curves.of(fit, None if tree.test else sizing.cross_validation(session))
        self.curve.show_curves(curves, len(tree.leaves), step, tree.data.measure is not None)
        self._hint.say(_("Drag the line to prune or regrow"))
        self._alpha.setText("" if step is None else f"α = {measure_text(fit.path.alphas[step]) if step else 0}")
