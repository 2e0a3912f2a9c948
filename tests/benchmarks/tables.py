"""The benchmark's tables, written once and then reused."""

from typing import NamedTuple

import numpy as np
import polars as pl


class Shape(NamedTuple):
    rows: int
    numeric: int
    depth: int = 5  # of the tree that is grown
    categorical: int = 0
    classes: int = 2  # 0 for a measured target
    weighted: bool = False
    with_peer: bool = True

    @property
    def options(self):
        return {
            "target": "target",
            "weight": "weight" if self.weighted else None,
            "score": None if self.classes else "variance",
        }


SHAPES = {
    "small": Shape(2_000, 20, depth=100),
    "medium": Shape(50_000, 20, depth=100),
    "long": Shape(100_000, 20),
    "wide": Shape(10_000, 500),
    "widest": Shape(500, 4_999, with_peer=False),
    "usual": Shape(1_000_000, 20),
    "mixed": Shape(1_000_000, 15, categorical=5, classes=5),
    "weighted": Shape(1_000_000, 20, weighted=True),
    "measured": Shape(1_000_000, 20, classes=0),
    "tall": Shape(10_000_000, 20, with_peer=False),
}


def _frame(rows, numeric, _depth, categorical, classes, weighted, _with_peer):
    """Four features carry signal and the rest is noise, which is the harder case for ruling cuts out."""
    random = np.random.default_rng(0)
    columns = {f"x{i}": random.normal(size=rows).round(5) for i in range(numeric)}
    signal = columns["x0"] + 0.6 * columns["x1"] - 0.4 * columns["x2"] + 0.2 * columns["x3"] + random.normal(size=rows)
    for i in range(categorical):
        names = pl.Series([f"v{code}" for code in range(3 * 2**i)])
        columns[f"c{i}"] = names.gather(random.integers(len(names), size=rows))
    if weighted:
        columns["weight"] = random.uniform(0.5, 2, rows).round(3)
    if not classes:
        return pl.DataFrame(columns | {"target": signal.round(5)})
    edges = np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1])
    return pl.DataFrame(columns | {"target": pl.Series(list("abcde")).gather(edges.searchsorted(signal))})


def write(folder, name):
    path = folder / f"{name}.csv"
    if not path.exists():
        _frame(*SHAPES[name]).write_csv(draft := path.with_suffix(".part"))
        draft.rename(path)
