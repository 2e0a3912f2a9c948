"""Keep the last few things that were derived from a document's states, for as long as the document is open."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from entropy_gui._frozen import Frozen

T = TypeVar("T")


class _CachedValue(Frozen, eq=False):
    key: object
    value: Any


class Cache:
    """Keep the latest few values of each kind. Keys are compared and never hashed, since they can be large."""

    def __init__(self) -> None:
        self._entries: dict[str, list[_CachedValue]] = {}  # by kind, the most recently used last
        self._lock = threading.Lock()

    def _find(self, kind: str, key: object) -> _CachedValue | None:
        return next((entry for entry in reversed(self._entries.get(kind, [])) if entry.key == key), None)

    def has(self, kind: str, key: object) -> bool:
        """Tell whether `get` would return without making anything."""
        return self._find(kind, key) is not None

    def get(self, kind: str, keep: int, key: object, make: Callable[[], T]) -> T:
        """Return the value for a key, making it if it is not among the `keep` latest of its kind."""
        found = self._find(kind, key)
        entry = found or _CachedValue(key, make())  # outside the lock, so that a worker never holds up the window
        with self._lock:
            if found is None:
                entry = self._find(kind, key) or entry  # another thread may have made it meanwhile
            others = [each for each in self._entries.get(kind, []) if each is not entry]
            self._entries[kind] = [*others, entry][-keep:]
        value: T = entry.value
        return value
