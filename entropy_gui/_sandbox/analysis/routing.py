"""Which block of a split each row falls into."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from entropy_gui._sandbox.data.table import Column
from entropy_gui._sandbox.state import Cuts, Split, branch_count
from entropy_gui._scoring.impurity import Counts

Rows = NDArray[np.intp]
ByClass = tuple[Rows, ...]  # the row numbers of each class, ascending
STAYS = -1  # a blank or an unseen value takes no branch


def counts_of(rows: ByClass) -> Counts:
    return np.array([len(part) for part in rows], dtype=np.int64)


def branches(split: Split, column: Column, values: NDArray[Any]) -> Rows:
    if isinstance(split, Cuts):
        return np.where(np.isnan(values), STAYS, np.sort(split.cuts).searchsorted(values))
    by_code = np.full(len(column.labels) + 1, STAYS)  # the spare last place answers for the blank code, −1
    for branch, group in enumerate(split.groups):
        by_code[list(group)] = branch
    routed: Rows = by_code[values]
    return routed


def divide(split: Split, column: Column, rows: ByClass) -> list[ByClass]:
    """The rows of each branch."""
    count = branch_count(split)
    parts = []
    for of_class in rows:
        values = column.values.take(of_class)
        if isinstance(split, Cuts) and count == 2:
            parts.append([of_class.compress(values <= split.cuts[0]), of_class.compress(values > split.cuts[0])])
            continue
        routed = branches(split, column, values).astype(np.int16 if count < 2**15 else np.intp)  # int16 radix-sorts
        order = np.argsort(routed, kind="stable")
        parts.append(np.split(of_class[order], routed[order].searchsorted(np.arange(count)))[1:])
    return list(zip(*parts, strict=True))
