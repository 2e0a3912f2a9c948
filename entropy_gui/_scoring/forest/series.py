"""A series holds one result for each resample so far, and can be extended while it is being read."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.progress import Progress, part_of, unwatched

T = TypeVar("T")


class Series(ABC, Generic[T]):
    """Result k belongs to resample k, whatever the total. So work that is cancelled keeps all that it has finished."""

    def __init__(self, bootstrap: Bootstrap, batch_size: int) -> None:
        self.bootstrap = bootstrap
        self.batch_size = batch_size  # how many results are best worked out together
        self.results: tuple[T, ...] = ()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self.results)

    def first(self, count: int, progress: Progress = unwatched) -> tuple[T, ...]:
        """Return the results of the first resamples, and work out those that are missing."""
        while (done := len(self)) < count:
            progress(done / count)
            with self._lock:
                numbers = range(len(self), min(len(self) + self.batch_size, count))
                if numbers:
                    self.results += tuple(
                        self._work_out(numbers, part_of(progress, done / count, numbers.stop / count))
                    )
        return self.results[:count]

    @abstractmethod
    def _work_out(self, numbers: range, progress: Progress) -> Sequence[T]:
        """Return the results of these resamples."""
