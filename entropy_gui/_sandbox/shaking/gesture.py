"""Keep the state of Shake, which is only a number in the view: how many resamples are in sight."""

from collections import deque
from collections.abc import Iterable
from typing import TypeVar

from entropy_gui._sandbox.state import Sandbox, Stage, View

T = TypeVar("T")
MAX_SHAKES = 200
PRESSES = (1, 2, 3, 10, 50, MAX_SHAKES)  # the number of shakes after each press of the button
SHAKEN_STAGES = (Stage.STRIP, Stage.TREE, Stage.PLANE, Stage.COLUMNS)
_INSTALMENTS = (1, 3, 10, 25, 50, 100, 150)


def can_shake(sandbox: Sandbox, view: View) -> bool:
    """Tell whether Shake applies. It would give hidden answers away."""
    return view.stage in SHAKEN_STAGES and not sandbox.hidden


def is_shaken(sandbox: Sandbox, view: View) -> bool:
    return view.shakes > 0 and can_shake(sandbox, view)


def after_press(shakes: int) -> int:
    """Return the number of shakes after one more press. After the most, it starts again with one."""
    return next((count for count in PRESSES if count > shakes), 1)


def instalments(ready: int, wanted: int) -> list[int]:
    """Return the growing numbers of resamples at which to show a result, beginning with those that are `ready`."""
    first = min(max(ready, 1), wanted)
    return sorted({first, *(count for count in _INSTALMENTS if first < count < wanted), wanted})


def last(results: Iterable[T]) -> T:
    """Wait for the last instalment of some work, and return it."""
    return deque(results, maxlen=1)[0]
