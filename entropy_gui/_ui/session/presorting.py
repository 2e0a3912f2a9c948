"""Sorts the neighbours of the current feature while the user looks at it, so that a step down the list is instant."""

from collections.abc import Callable
from functools import partial

from entropy_gui._sandbox.analysis.readiness import QUICK_ROWS, make_features_ready
from entropy_gui._ui.session.controller import Controller

_JOB = "presorting"
_NEAREST = 4  # the current one among them; each takes more memory than its column


class Presorter:
    def __init__(self, controller: Controller, listed: Callable[[], list[int] | None]) -> None:
        """`listed` gives the features in the order of the list, or None while that is unknown."""
        self._controller, self._listed = controller, listed
        self._begun_for: object = None
        controller.changed.connect(self._follow)
        controller.derived.connect(self._follow)

    def _follow(self) -> None:
        controller = self._controller
        sandbox, node = controller.sandbox, controller.analysis.node_data
        if node.size <= QUICK_ROWS or controller.document.history.in_gesture or not (order := self._listed()):
            controller.jobs.cancel(_JOB)
            self._begun_for = None
        elif self._begun_for != (key := (id(node), sandbox.feature)):
            self._begun_for, here = key, order.index(sandbox.feature)
            places = sorted(range(len(order)), key=lambda place: abs(place - here - 0.25))
            near = [order[place] for place in places[: min(_NEAREST, node.kept_profiles // 2)]]
            if wanted := [feature for feature in near if not node.has_profile(feature)]:
                controller.jobs.start(_JOB, partial(make_features_ready, sandbox, wanted), bool)
