"""Declare a slow result once: what it depends on, how it is worked out, and what that costs.

    @slow_result(depends_on=(settings, current_node), keep=4)
    def chance_of(sandbox: Sandbox, progress: Progress) -> Mapping[int, Chance]: ...

`chance_of(sandbox)` then works the result out, or takes it from the document's cache. `chance_of.is_ready(sandbox)`
tells which of the two it would be. In the window, `session.result(chance_of)` runs it as a background job.
"""

import math
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, unwatched

T = TypeVar("T")
# A dependency is another slow result, or a quick function that picks a part of the state (see dependencies.py).
Dependency: TypeAlias = "SlowResult[Any] | Callable[[Sandbox], object]"


class SlowResult(Frozen, Generic[T], eq=False):
    """A slow result is a function of the sandbox whose recent values are kept. `slow_result` explains the fields."""

    compute: Callable[[Sandbox, Progress], T]
    depends_on: tuple[Dependency, ...]
    keep: int
    cost: Callable[[Sandbox], float] | None
    follows_drag: bool
    after: "SlowResult[Any] | None"

    @property
    def name(self) -> str:
        """Return the name under which it is cached, which is also that of its background job."""
        return f"{self.compute.__module__}.{self.compute.__name__}"

    def key(self, sandbox: Sandbox) -> list[object]:
        """Return all that the result depends on. Two states with equal keys have the same result."""
        return [each.key(sandbox) if isinstance(each, SlowResult) else each(sandbox) for each in self.depends_on]

    def __call__(self, sandbox: Sandbox, progress: Progress = unwatched) -> T:
        return sandbox.cache.get(self.name, self.keep, self.key(sandbox), lambda: self.compute(sandbox, progress))

    def remember(self, sandbox: Sandbox, result: T) -> None:
        """Keep a result that an edit has worked out on its way to this state."""
        sandbox.cache.get(self.name, self.keep, self.key(sandbox), lambda: result)

    def is_ready(self, sandbox: Sandbox) -> bool:
        """Tell whether the result is in the cache, so that asking for it takes no time."""
        return sandbox.cache.has(self.name, self.key(sandbox))

    def remaining_cost(self, sandbox: Sandbox) -> float:
        """Estimate how many cells of the table would be visited if the result were asked for now."""
        if self.is_ready(sandbox):
            return 0
        return math.inf if self.cost is None else self.cost(sandbox)


def slow_result(
    *,
    depends_on: tuple[Dependency, ...],
    keep: int = 1,
    cost: Callable[[Sandbox], float] | None = None,
    follows_drag: bool = False,
    after: SlowResult[Any] | None = None,
) -> Callable[[Callable[[Sandbox, Progress], T]], SlowResult[T]]:
    """Declare the decorated function as a slow result.

    depends_on: The result is worked out again when any of these changes, and only then.
    keep: The cache holds this many of its latest values, so that Undo or a step back finds them.
    cost: This estimates the work in cells visited. The window does a little work on the spot, and more in the
        background. Without an estimate it always works in the background.
    follows_drag: The window works it out at every step of a drag. Otherwise it waits until the drag ends.
    after: The result is in no hurry. The window starts it once that one is there, and cancels it for a drag.
    """

    def declare(compute: Callable[[Sandbox, Progress], T]) -> SlowResult[T]:
        return SlowResult(compute, depends_on, keep, cost, follows_drag, after)

    return declare
