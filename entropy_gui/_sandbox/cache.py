"""The last few things derived from a document's states. It goes when the document does."""

import ctypes
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    def __init__(self) -> None:
        self._shelves: dict[str, list[tuple[object, Any]]] = {}
        self._lock = threading.Lock()

    def find(self, kind: str, key: object) -> Any:
        """None if it is not there. Keys are compared, never hashed, so a large one that is shared costs nothing."""
        return next((item for known, item in reversed(self._shelves.get(kind, ())) if known == key), None)

    def get(self, kind: str, size: int, key: object, make: Callable[[], T]) -> T:
        found: T | None = self.find(kind, key)
        item = make() if found is None else found  # outside the lock, so that a worker never holds up the window
        with self._lock:
            if found is None and (rival := self.find(kind, key)) is not None:
                item = rival
            others = [entry for entry in self._shelves.get(kind, ()) if entry[1] is not item]
            self._shelves[kind] = [*others, (key, item)][-size:]
        return item


def return_freed_memory() -> None:
    """glibc pools freed columns by thread, so without this every table that is opened would add to the process."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))
