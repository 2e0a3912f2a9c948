"""Seeded tables whose truth is known, for testing what is said about chance."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.table import Column, Kind, Table
from entropy_gui._sandbox.state import Limits, Sandbox, Target, Weight
from entropy_gui._scoring.measures.scorer import Blanks


def table_of(features, target, weights=None, counts=False, **settings):
    """Floats are numbers and integers are categories, with NaN and −1 for a blank. The features come first."""
    columns = []
    for i, values in enumerate([*features, target, *([] if weights is None else [weights.astype(float)])]):
        if values.dtype.kind == "f":
            columns.append(Column(f"x{i}", i + 1, Kind.NUMERIC, values))
        else:
            labels = tuple(f"v{code:04}" for code in range(values.max() + 1))
            columns.append(Column(f"x{i}", i + 1, Kind.CATEGORICAL, values.astype(np.int32), labels))
    settings.setdefault("score", "variance" if target.dtype.kind == "f" else "gain")
    sandbox = Sandbox(Table("random", tuple(columns)), Target(len(features)), 0, **settings)
    return sandbox if weights is None else replace(sandbox, weight=Weight(len(features) + 1, counts))


def noise_features(random, rows):
    """Two continuous, one rounded, one mostly 0; categories of 2, of 5, of 25 and of many uneven values."""
    return [
        random.normal(size=rows),
        random.lognormal(size=rows),
        random.normal(0, 3, rows).round(),
        np.where(random.random(rows) < 0.9, 0, random.random(rows)),
        (random.random(rows) < 0.1).astype(int),
        random.integers(5, size=rows),
        random.integers(min(25, rows // 3), size=rows),
        random.geometric(max(0.03, 10 / rows), rows) - 1,
    ]


def classes(random, rows, shares):
    """Every class occurs."""
    return random.permutation(
        np.append(np.arange(len(shares)), random.choice(len(shares), rows - len(shares), p=shares))
    )


def with_blanks(random, features, share=0.25):
    return [
        np.where(random.random(len(each)) < share, np.nan if each.dtype.kind == "f" else -1, each) for each in features
    ]


def _even(random, rows):
    return classes(random, rows, [0.5, 0.5])


def _rare(random, rows):
    return classes(random, rows, [0.98, 0.02])


def _five(random, rows):
    return classes(random, rows, [0.5, 0.3, 0.15, 0.04, 0.01])


def _normal(random, rows):
    return random.normal(size=rows)


def _heavy(random, rows):
    return random.lognormal(0, 2, rows)


def _uneven_weights(random, features, target):
    return random.lognormal(size=len(target))


def _class_weights(random, features, target):
    return np.where(target == 1, 10.0, 1.0)


def _stratum_weights(random, features, target):
    return np.where(features[4] == 1, 10.0, 1.0)


def _noise(target, blanks=None, weights=None, **settings):
    def make(random, rows):
        features, outcomes = noise_features(random, rows), target(random, rows)
        weighed = weights and weights(random, features, outcomes)
        if blanks:
            return table_of(with_blanks(random, features), outcomes, weighed, blanks=blanks, **settings)
        return table_of(features, outcomes, weighed, **settings)

    return make


def _counted(random, rows):
    cases = np.array([random.integers(values, size=rows) for values in (2, 3, 4, 2)])
    lines, counts = np.unique(cases, axis=1, return_counts=True)
    return table_of([lines[0], lines[1], lines[2].astype(float)], lines[3], counts, counts=True)


NOISE = {
    "gain": _noise(_even),
    "gain, a class of 2%": _noise(_rare),
    "gain, five classes": _noise(_five),
    "gain ratio": _noise(_even, score="ratio"),
    "gain ratio, a class of 2%": _noise(_rare, score="ratio"),
    "Gini, a class of 2%": _noise(_rare, score="gini"),
    "Gini, five classes, two-way": _noise(_five, score="gini", limits=Limits(two_way=True)),
    "two-way, least size 5%": _noise(_even, limits=Limits(5, True, True)),
    "least size 5%": _noise(_even, limits=Limits(5, True)),
    "blanks stay": _noise(_even, Blanks.STAY),
    "blanks shared, gain ratio": _noise(_even, Blanks.SHARE, score="ratio"),
    "blanks on their own": _noise(_even, Blanks.OWN),
    "blanks that join": _noise(_even, Blanks.JOIN),
    "counts": _counted,
    "uneven weights": _noise(_even, weights=_uneven_weights),
    "a rare class weighted up": _noise(_rare, weights=_class_weights),
    "a stratum weighted up": _noise(_even, weights=_stratum_weights),
    "variance": _noise(_normal),
    "variance, heavy tail": _noise(_heavy),
    "variance, heavy tail, weights, blanks": _noise(_heavy, Blanks.OWN, _uneven_weights),
}
