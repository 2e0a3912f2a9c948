"""Sort other features while the user looks at one, the nearest in the list first, so that a switch is instant."""

from collections.abc import Callable
from functools import partial
from weakref import ref

from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._sandbox.analysis.readiness import QUICK_ROWS, sort_ahead
from entropy_gui._ui.session.controller import Controller

_JOB = "presorting"
_NEAREST = 4  # the current one among them; each takes more memory than its column
_SOON_SORTED = 2_000_000  # rows; a far feature then arrives soon enough without


class Presorter:
    def __init__(self, controller: Controller, listed: Callable[[], list[int] | None]) -> None:
        """Watch the session. `listed` gives the features in the order of the list, or None while that is unknown."""
        self._controller, self._listed = controller, listed
        self._node: ref[NodeData] = ref(controller.analysis.node_data)
        self._shown = controller.sandbox.feature
        self._begun_at: int | None = None  # a feature
        controller.changed.connect(self._follow)
        controller.derived.connect(self._follow)

    def _follow(self) -> None:
        controller = self._controller
        sandbox, node = controller.sandbox, controller.analysis.node_data
        if (left := self._node()) is not node:
            self._node, self._begun_at = ref(node), None
            controller.jobs.cancel(_JOB)
            if left is not None and left.size > _SOON_SORTED:
                left.forget_profiles(but=self._shown)  # to which Undo would return
        self._shown = sandbox.feature
        if node.size <= QUICK_ROWS or controller.document.history.in_gesture or not (order := self._listed()):
            controller.jobs.cancel(_JOB)
            self._begun_at = None
        elif self._begun_at != sandbox.feature:
            self._begun_at, here = sandbox.feature, order.index(sandbox.feature)
            places = sorted(range(len(order)), key=lambda place: abs(place - here - 0.25))
            near = [order[place] for place in places[: _NEAREST if node.size <= _SOON_SORTED else None]]
            if not all(map(node.has_profile, near := near[: node.kept_profiles])):
                controller.jobs.start(_JOB, partial(sort_ahead, node, controller.analysis.scorer, near))
