"""The benchmark's tables, written once and then reused."""

import numpy as np
import polars as pl

SHAPES = {
    "usual": {"rows": 1_000_000, "numeric": 20},
    "mixed": {"rows": 1_000_000, "numeric": 15, "categorical": 5, "classes": 5},
    "tall": {"rows": 10_000_000, "numeric": 20},
    "wide": {"rows": 10_000, "numeric": 2_000},
}


def _frame(rows, numeric, categorical=0, classes=2):
    """Four features carry signal and the rest is noise, which is the harder case for ruling cuts out."""
    random = np.random.default_rng(0)
    columns = {f"x{i}": random.normal(size=rows).round(5) for i in range(numeric)}
    signal = columns["x0"] + 0.6 * columns["x1"] - 0.4 * columns["x2"] * columns["x3"] + random.normal(size=rows)
    for i in range(categorical):
        names = pl.Series([f"v{code}" for code in range(3 * 2**i)])
        columns[f"c{i}"] = names.gather(random.integers(len(names), size=rows))
    edges = np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1])
    return pl.DataFrame(columns | {"class": pl.Series(list("abcde")).gather(edges.searchsorted(signal))})


def write(folder, name):
    path = folder / f"{name}.csv"
    if not path.exists():
        _frame(**SHAPES[name]).write_csv(draft := path.with_suffix(".part"))
        draft.rename(path)
