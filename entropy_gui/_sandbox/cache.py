"""A cache of the last few things derived, which can let go of whatever belongs to a closed table."""

import ctypes
import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from entropy_gui._sandbox.data.table import Table

T = TypeVar("T")
_caches: list["Recent[Any]"] = []


class Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._items: dict[tuple[Table, Hashable], T] = {}
        self._lock = threading.Lock()
        _caches.append(self)

    def get(self, table: Table, key: Hashable, make: Callable[[], T]) -> T:
        found = self._items.get((table, key))
        item = make() if found is None else found  # outside the lock, so that a worker never holds up the window
        with self._lock:
            item = self._items.pop((table, key), item)
            self._items[table, key] = item
            if len(self._items) > self._size:
                del self._items[next(iter(self._items))]
        return item

    def keep_only(self, table: Table) -> None:
        with self._lock:
            self._items = {key: item for key, item in self._items.items() if key[0] is table}


def forget(keep: Table) -> None:
    for cache in _caches:
        cache.keep_only(keep)


def return_freed_memory() -> None:
    """glibc pools freed columns by thread, so without this every table that is opened would add to the process."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))
