"""Report the progress of long work through a function, which can also stop it."""

import math
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Progress = Callable[[float], None]
"""This is called now and then with the share done, 0 to 1. It raises Cancelled to stop the work."""


class Cancelled(Exception):
    pass


def unwatched(share: float) -> None:
    """Ignore the progress of work that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Return the progress of one step, which takes the whole work from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


T = TypeVar("T")
_CELLS_PER_CHUNK = 2**18  # enough to drown the cost of a NumPy call, and few enough to stay in the cache
_WORKER = "one of every core"
_THREADS = min(os.cpu_count() or 1, 8)


def map_in_threads(work: Callable[[int], T], numbers: range) -> list[T]:
    """Do the work for each number, on every core. Work that is already on one of these threads stays there."""
    if len(numbers) < 2 or threading.current_thread().name.startswith(_WORKER):
        return list(map(work, numbers))
    with ThreadPoolExecutor(_THREADS, thread_name_prefix=_WORKER) as pool:
        return list(pool.map(work, numbers))


def map_chunks(work: Callable[[slice], T], features: Sequence[object], rows: int, progress: Progress) -> list[T]:
    """Do the work on a few features at a time, on every core. The more rows there are, the fewer features."""
    chunks = len(features) * max(rows, 1) / _CELLS_PER_CHUNK
    count = min(len(features), 2 if 0.5 < chunks < 1 else math.ceil(chunks))  # two halves still repay a second thread

    def run(chunk: int) -> T:
        progress(chunk / count)
        return work(slice(len(features) * chunk // count, len(features) * (chunk + 1) // count))

    return map_in_threads(run, range(count))
