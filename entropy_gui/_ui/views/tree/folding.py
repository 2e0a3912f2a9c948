"""Which branches of the tree are folded away: at first as many as must be for the rest to fit, then the user's."""

from PySide6.QtCore import QObject, Signal

from entropy_gui._scoring.arrays import Mask
from entropy_gui._scoring.trees.tree import FlatTree, NodePath
from entropy_gui._ui.session.session import Session


class Folds(QObject):
    """The user's choices, by path, so that they outlast pruning and regrowing."""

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
