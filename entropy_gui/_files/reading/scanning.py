"""Counting through large texts with NumPy, which is quicker at it than bytes is and lets other threads run."""

import numpy as np
from numpy.typing import NDArray

from entropy_gui._files.reading.records import Utf8

_STEP = 2**18
_LINE_FEED, _QUOTE = b'\n"'
_COMMENT_STARTS = list(b"#%/@")


def count_byte(text: Utf8 | memoryview, byte: int) -> int:
    array = np.frombuffer(text, np.uint8)
    return sum(int(np.count_nonzero(array[at : at + _STEP] == byte)) for at in range(0, len(array), _STEP))


def line_starts(text: memoryview) -> NDArray[np.intp]:
    return np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == _LINE_FEED) + 1)


def count_regular_rows(text: memoryview, separator: int, width: int, quoted: bool) -> int | None:
    """The number of lines, if each is strict CSV with `width` cells and none may be a comment."""
    array, starts = np.frombuffer(text, np.uint8), line_starts(text)
    if starts[-1] >= len(array) or np.isin(array[starts], _COMMENT_STARTS).any():
        return None
    separates = array == separator
    if quoted:
        quotes = np.flatnonzero(array == _QUOTE)
        if not _quotes_are_strict(array, quotes, starts, separator):
            return None
        runs = np.diff(quotes, prepend=0, append=len(array))
        separates &= np.repeat(np.arange(len(runs)) % 2 == 0, runs)
    counter = np.min_scalar_type(np.diff(starts, append=len(array)).max())  # the narrowest is the quickest
    counts = np.add.reduceat(separates.view(np.uint8), starts, dtype=counter)
    return len(starts) if np.all(counts == width - 1) else None


def _quotes_are_strict(
    array: NDArray[np.uint8], quotes: NDArray[np.intp], starts: NDArray[np.intp], separator: int
) -> bool:
    """They pair up within each line, and each pair has the edge of a cell or another pair on both sides."""
    if len(quotes) % 2 or np.any(np.searchsorted(quotes, starts) % 2):
        return False
    # At either end of the text the index is clipped to the quote itself, which passes.
    neighbours = array.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip")
    return bool(np.all((neighbours == separator) | (neighbours == _LINE_FEED) | (neighbours == _QUOTE)))
