"""Draw bootstrap resamples: as many cases as there are, at random and with replacement.

Some cases are drawn twice or more, and about 37% are left out, or *out of bag*. A case is usually a row, but each copy
of a counted row is a case of its own. The rows of a group are drawn together.
"""

from typing import Self

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, add_up
from entropy_gui._scoring.sample import Sample

MOST_CASES = 50_000
_FEWEST_GROUPS = 30  # if fewer whole groups fit into a sample, it takes some rows of every group instead


class Resample(Frozen, eq=False):
    """A resample says how often each of some rows was drawn."""

    rows: Indices  # all that could be drawn, ascending
    times: Indices  # of each of them; for a counted row, of all its copies together
    sample: Sample  # the rows that were drawn, each with its weight multiplied by its times
    out_of_bag: Indices  # the cases that were left out, as places in `Bootstrap.cases`


class Bootstrap(Frozen, eq=False):
    """A bootstrap draws numbered resamples. Each has a random stream of its own, so it never depends on the others."""

    cases: Sample  # ascending; a counted row occurs once for each of its copies
    units: Indices  # for each case, the number of what is drawn: its group, or the case itself
    rows: Indices  # the distinct rows of the cases
    places: Indices  # of each case's row among `rows`
    available: int  # how many cases there were, of which `cases` may be a sample
    seed: int

    @classmethod
    def of(
        cls,
        sample: Sample,
        seed: int,
        copies: Floats | None = None,
        groups: Indices | None = None,
        most_cases: int = MOST_CASES,
    ) -> Self:
        """Prepare to resample some rows, or a random sample of them if there are more than `most_cases`.

        `copies` says how many cases each row of the sample counts. `groups` has the group of every row of the table.
        """
        group_of_row = None if groups is None else groups.take(sample.rows)
        if group_of_row is not None and len(np.unique(group_of_row)) < 2:
            group_of_row = None  # a single group would be drawn every time
        counts = np.ones(len(sample), dtype=np.int64) if copies is None else copies.astype(np.int64)
        kept = _at_most(most_cases, counts, group_of_row, np.random.RandomState([seed]))
        in_sample = np.arange(len(sample)).repeat(kept)
        weights = None if sample.weights is None else (sample.weights / counts).take(in_sample)
        cases = Sample(sample.rows.take(in_sample), weights)
        units = np.arange(len(cases))
        if group_of_row is not None:
            units = np.unique(group_of_row.take(in_sample), return_inverse=True)[1]
        rows, places = np.unique(cases.rows, return_inverse=True)
        return cls(cases, units, rows, places, int(counts.sum()), seed)

    @property
    def is_sampled(self) -> bool:
        """Tell whether the resamples are drawn from only a sample of the rows."""
        return len(self.cases) < self.available

    @property
    def unit_count(self) -> int:
        return int(self.units.max(initial=-1)) + 1

    @property
    def draws_groups(self) -> bool:
        return self.unit_count < len(self.cases)

    def random(self, number: int, purpose: int = 0) -> np.random.RandomState:
        """Return a stream of random numbers that belongs to one resample. RandomState is the same in every NumPy."""
        return np.random.RandomState([self.seed, number, purpose])

    def resample(self, number: int) -> Resample:
        """Draw the resample of this number, counting from 0."""
        count = self.unit_count
        drawn = self.random(number).randint(max(count, 1), size=count, dtype=np.int32)
        times = np.bincount(drawn, minlength=count).take(self.units)
        weights = add_up(self.places, times * self.cases.each_weight, len(self.rows))
        times_of_rows = add_up(self.places, times.astype(np.float64), len(self.rows)).astype(np.intp)
        return Resample(self.rows, times_of_rows, Sample(self.rows).with_weights(weights), np.flatnonzero(times == 0))


def _at_most(most: int, counts: Indices, groups: Indices | None, random: np.random.RandomState) -> Indices:
    """Return how many of each row's cases are kept, so that there are at most `most`. Groups stay whole if they can."""
    total = int(counts.sum())
    if total <= most:
        return counts
    if groups is not None:
        sizes = np.bincount(groups, counts)
        order = random.permutation(np.flatnonzero(sizes))
        fitting = order[sizes[order].cumsum() <= most]
        if len(fitting) >= _FEWEST_GROUPS:
            return np.where(np.isin(groups, fitting), counts, 0)
    # One case is taken from each of `most` equal stretches of the table, so none is taken twice.
    edges = np.linspace(0, total, most + 1).astype(np.int64)
    chosen = random.randint(edges[:-1], edges[1:], dtype=np.int64)
    return np.bincount(counts.cumsum().searchsorted(chosen, "right"), minlength=len(counts))
