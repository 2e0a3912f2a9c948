"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called now and then with the share done, 0 to 1. It raises Cancelled to stop the work."""


class Cancelled(Exception):
    pass


def unwatched(share: float) -> None:
    """The Progress of work that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))
