"""Share the folded branches and the current layout between the tree's view and its commands."""

from PySide6.QtCore import QObject, Signal

from entropy_gui._scoring.arrays import Mask
from entropy_gui._scoring.trees.tree import FlatTree, NodePath
from entropy_gui._ui.session.session import Session


class Folds(QObject):
    """Folds are kept by path, so that the user's choices outlast pruning and regrowing."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.to_fit = True  # else all is unfolded that the user has not folded
        self.chosen: dict[NodePath, bool] = {}  # whether it is unfolded
        session.opened.connect(self.reset)

    def reset(self, to_fit: bool = True) -> None:
        self.to_fit, self.chosen = to_fit, {}
        self.changed.emit()

    def choose(self, paths: list[NodePath], unfolded: bool) -> None:
        self.chosen = self.chosen | dict.fromkeys(paths, unfolded)
        self.changed.emit()

    def applied(self, flat: FlatTree, unfolded: Mask) -> Mask:
        unfolded = unfolded.copy()
        for path, choice in self.chosen.items():
            if flat.nodes[0].nearest(path) == path:
                unfolded[flat.number(path)] = choice
        return unfolded


class StageLayout(QObject):
    """The view uses this to tell the controls which layout the stage has come to show."""

    changed = Signal()
    layout = "top_down"
    has_folds = False  # some that "Unfold all" would open
    overflows = False  # by the user's unfolding or zooming

    def take(self, layout: str, has_folds: bool, overflows: bool) -> None:
        if (layout, has_folds, overflows) != (self.layout, self.has_folds, self.overflows):
            self.layout, self.has_folds, self.overflows = layout, has_folds, overflows
            self.changed.emit()
