"""Draw the sums that bins have when the outcomes are randomly assigned to the rows.

A small table is really shuffled. For a large one each bin's sums are drawn at once, however many rows it has.
"""

from __future__ import annotations  # so that numpy.random is not imported at launch

from collections.abc import Callable

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Sums, add_up
from entropy_gui._scoring.chance.bins import Bins
from entropy_gui._scoring.chance.cases import Cases
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import Criterion

_CASES_PER_DRAW = 8  # shuffling this many cases takes as long as drawing one sum
_SHUFFLED_NUMBERS = 1_000  # a measured target is really shuffled up to this many cases
_MAX_HYPERGEOMETRIC = 10**9  # NumPy's limit
_OUTLIERS = 64
_NORMAL_FROM = 256  # cases; their sum is drawn as normal, outliers apart
_TAPE = 2**17


class Pool:
    """A pool holds the outcomes that are shuffled."""

    def __init__(self, criterion: Criterion, cases: Cases) -> None:
        self.criterion, self._cases, self.count = criterion, cases, cases.count
        self.measured = cases.outcomes.dtype.kind == "f"
        self._mean_carried = 1.0 if cases.carried is None else float(np.average(cases.carried, weights=cases.copies))

    def sampler(self, bins: Bins) -> tuple[Callable[[np.random.Generator, int], Sums], int]:
        """Return a function that draws shuffles × bins × sums, and the work of one shuffle, counted in sums."""
        sums = len(bins.cases) * self.criterion.width
        most_shuffled = max(_CASES_PER_DRAW * sums / 2, _SHUFFLED_NUMBERS if self.measured else 0)
        if bins.case_scales is not None or self.count <= most_shuffled:
            draw, work = self._shuffled, sums + int(self.count) // _CASES_PER_DRAW * (2 if self.measured else 1)
        else:
            draw, work = (self._drawn_numbers, sums + _OUTLIERS) if self.measured else (self._drawn_classes, 2 * sums)
        scales = 1.0 if bins.bin_scales is None else bins.bin_scales[:, None]
        return lambda random, times: draw(bins, random, times) * scales, work

    @cached_property
    def _listed(self) -> Indices:
        """Return the row of each case."""
        rows, copies = np.arange(len(self._cases.outcomes)), self._cases.copies
        return rows if copies is None else rows.repeat(copies.astype(np.intp))

    def _shuffled(self, bins: Bins, random: np.random.Generator, times: int) -> Sums:
        count, carried = len(bins.cases), self._cases.carried
        bin_of_case = np.arange(count).repeat(bins.cases.astype(np.intp))
        rows = random.permuted(np.tile(self._listed, (times, 1)), axis=1)[:, : len(bin_of_case)]
        weights = (
            None if carried is None else carried.take(rows) * (1 if bins.case_scales is None else bins.case_scales)
        )
        groups = bin_of_case + count * np.arange(times)[:, None]
        outcomes = self._cases.outcomes.take(rows.ravel())
        sums = self.criterion.sums(
            outcomes, None if weights is None else weights.ravel(), groups.ravel(), times * count
        )
        return sums.T.reshape(-1, times, count).transpose(1, 2, 0)

    @cached_property
    def _classes(self) -> tuple[Indices, Floats]:
        """Return the number of cases in each class, and the weight that each of them carries."""
        cases, carried = self._cases, np.ones(self.criterion.width)
        if cases.carried is not None:
            carried[cases.outcomes] = cases.carried
        return self.criterion.total(cases.outcomes, cases.copies).astype(np.intp), carried

    def _drawn_classes(self, bins: Bins, random: np.random.Generator, times: int) -> Sums:
        """Draw exactly as a shuffle would: divide each class in turn between two halves of the bins, and so on down."""
        classes, carried = self._classes
        count = len(bins.cases)
        room = np.zeros((times, 1 << count.bit_length()), dtype=np.intp)
        room[:, :count], room[:, count] = bins.cases, self.count - bins.cases.sum()
        sums = np.zeros((len(classes), times, count))
        *rarer, most_common = classes.argsort().tolist()
        for each in (each for each in rarer if classes[each]):
            assigned = np.full((times, 1), classes[each])
            while (parts := assigned.shape[1]) < room.shape[1]:
                left, right = room.reshape(times, parts, 2, -1).sum(axis=3).transpose(2, 0, 1)
                if self.count < _MAX_HYPERGEOMETRIC:
                    taken = random.hypergeometric(left, right, assigned)
                else:
                    taken = random.binomial(assigned, left / np.maximum(left + right, 1)).clip(assigned - right, left)
                assigned = np.stack([taken, assigned - taken], axis=2).reshape(times, -1)
            sums[each] = assigned[:, :count]
            room -= assigned
        sums[most_common] = room[:, :count]
        return np.asarray(sums.transpose(1, 2, 0) * carried)

    @cached_property
    def _numbers(self) -> tuple[Floats, Floats, float, float]:
        """Return the outliers, running sums of the other outcomes in random order, and their mean and spread."""
        cases, random = self._cases, np.random.default_rng(0)
        numbers = cases.outcomes - np.average(cases.outcomes, weights=cases.weights)
        if cases.carried is not None:
            numbers *= cases.carried / self._mean_carried
        copies = np.ones(len(numbers)) if cases.copies is None else cases.copies.copy()
        furthest = np.argpartition(abs(numbers), -min(_OUTLIERS, len(numbers)))[-_OUTLIERS:]
        furthest = furthest[(-abs(numbers[furthest])).argsort()]
        furthest = furthest[copies[furthest].cumsum() <= _OUTLIERS]
        outliers = numbers[furthest].repeat(copies[furthest].astype(np.intp))
        copies[furthest] = 0
        mean = float(np.average(numbers, weights=copies))
        spread = float(np.sqrt(np.average((numbers - mean) ** 2, weights=copies)))
        running = copies.cumsum()
        tape = random.permutation(numbers[running.searchsorted((np.arange(_TAPE) + 0.5) * (running[-1] / _TAPE))])
        return outliers, np.append(0, (tape - tape.mean()).cumsum()), mean, spread

    def _drawn_numbers(self, bins: Bins, random: np.random.Generator, times: int) -> Sums:
        """Draw the sums of a measured target. Outliers are placed one by one, since the score depends on them."""
        outliers, tape, mean, spread = self._numbers
        sizes, small = bins.cases, bins.cases < _NORMAL_FROM
        totals = np.empty((times, len(sizes)))
        starts = random.integers(_TAPE - _NORMAL_FROM, size=(times, int(small.sum())))
        totals[:, small] = tape[starts + sizes[small].astype(np.intp)] - tape[starts]
        totals[:, ~small] = random.standard_normal((times, int((~small).sum()))) * (spread * np.sqrt(sizes[~small]))
        totals *= np.sqrt(1 - len(outliers) / self.count)  # the outliers take the place of so many others
        places = sizes.cumsum().searchsorted(random.random((times, len(outliers))) * self.count, "right")
        places += (len(sizes) + 1) * np.arange(times)[:, None]
        totals += add_up(places, outliers - mean, times * (len(sizes) + 1)).reshape(times, -1)[:, :-1]
        # The spread within a bin is the same for every split, so it adds nothing to a score and may be any amount.
        sums = np.array([np.broadcast_to(sizes, totals.shape), totals, totals**2 / sizes + sizes * spread**2])
        return np.asarray(sums.transpose(1, 2, 0) * self._mean_carried)
