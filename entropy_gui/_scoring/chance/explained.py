"""Work out the share of the target's entropy, or variance, that a feature explains by itself.

    explains = (removed − chance) ÷ (1 − chance)

`removed` is the share of the impurity that the feature's bins remove, with its blanks as one more bin. `chance` is
what bins of the same sizes remove on average when the target is shuffled, which is what makes a feature of many values
look good. For a numeric target this is the adjusted R², and for classes it is an adjusted mutual information.
"""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values, add_up, cached_parts
from entropy_gui._scoring.measures.criterion import Criterion, Variance
from entropy_gui._scoring.one_feature.binning import ChosenBins, choose_bins
from entropy_gui._scoring.unseen.design_effect import Likeness

_ROWS_TO_CHOOSE_BINS = 50_000  # a longer column's cuts are chosen on a sample; every row is then counted
_BINS_PER_SEARCH = 2  # a cut that was searched for fits noise as well as about this many more bins would
_SMALLEST_DIVISOR = 0.5  # with nearly a bin for each row, dividing by 1 − chance would only magnify noise
_FEW_EXPECTED, _LARGEST_COUNT = 10, 40  # up to this expected count, the binomial distribution is summed this far


class BinnedFeature(Frozen, eq=False):
    """Hold a feature in bins. The last bin is always that of the blanks. A category's bins go by its codes."""

    cuts: tuple[float, ...] | None  # None for a category
    sums: Sums  # of each bin
    cases: Floats  # the effective number of cases in each bin
    blank_rows: int
    explains: float
    values: tuple[float, ...] = ()  # the one value in each bin of a number, if every value has its own

    def bins_of(self, values: Values) -> Indices:
        """Return the bin of each of these values."""
        return _bins_of(values, self.cuts, len(self.sums) - 1).astype(np.intp)


def _bins_of(values: Values, cuts: tuple[float, ...] | None, blank_bin: int) -> Values:
    if cuts is None:
        return np.where(values < 0, blank_bin, values).astype(np.intp)
    bins = np.isnan(values) * np.int8(blank_bin)  # a blank is above no cut, so it stays in this bin
    for part in cached_parts(len(values)):
        for cut in cuts:  # for so few cuts, this is several times quicker than a binary search
            bins[part] += (values[part] > cut).view(np.int8)
    return bins


class Explainer:
    """An explainer bins one feature after another, for the same rows. Its criterion is entropy or variance."""

    def __init__(
        self,
        criterion: Criterion,
        outcomes: Values,
        weights: Floats | None = None,
        copies: Floats | None = None,
        likeness: Likeness | None = None,
    ) -> None:
        """Prepare the rows. `copies` counts each row's cases, and `likeness` says how alike the rows of a group are."""
        self._criterion, self._outcomes, self._weights, self._likeness = criterion, outcomes, weights, likeness
        self._whole = criterion.total(outcomes, weights)
        self._weight = float(criterion.weight(self._whole))
        # Weighted rows are worth (Σw)² / Σw² cases (Kish, 1965), where each copy of a count is a case of its own.
        self._squares = None if weights is None else weights**2 / (1 if copies is None else copies)
        self._cases = len(outcomes) if self._squares is None else self._weight**2 / (self._squares.sum() or 1)
        self._whole_cost = float(criterion.cost(self._whole)) if criterion.is_mixed(self._whole) else 0.0
        self._shortfalls_by_sizes: dict[bytes, Floats] = {}  # many features have bins of the same sizes
        self._sampled: Indices | slice = slice(None)
        if len(outcomes) > _ROWS_TO_CHOOSE_BINS:
            self._sampled = np.sort(np.random.default_rng(0).choice(len(outcomes), _ROWS_TO_CHOOSE_BINS, replace=False))

    @property
    def information(self) -> float:
        """Return the factor that turns a small explained share into its log-likelihood, in nats."""
        cases = self._cases / self._likeness.effect_on_mean(1) if self._likeness else self._cases
        if isinstance(self._criterion, Variance):
            return cases / 2
        return cases * float(self._criterion.impurity(self._whole)) * math.log(2)

    def binned(self, values: Values) -> BinnedFeature:
        """Put a feature's values into bins, and work out what those explain."""
        binning = self._binning(values) if values.dtype.kind == "f" else None
        cuts = binning.cuts if binning else None
        blank_bin = int(values.max(initial=-1)) + 1 if cuts is None else len(cuts) + 1
        bins = _bins_of(values, cuts, blank_bin)
        sums = self._criterion.sums(self._outcomes, self._weights, bins, blank_bin + 1)
        cases = weights = self._criterion.weight(sums)
        if self._squares is not None:
            squares = add_up(bins, self._squares, blank_bin + 1)
            cases = weights**2 / np.where(squares > 0, squares, 1)

        explains = 0.0
        if self._whole_cost and self._cases > 1:
            removed = 1 - float(self._criterion.cost(sums).sum()) / self._whole_cost
            chance = self._by_chance(weights[weights > 0], cases[weights > 0], binning.searched if binning else 0)
            if self._likeness:
                chance *= self._likeness.effect_on_split(bins.astype(np.intp))
            explains = min(max(removed - chance, 0.0) / max(1 - chance, _SMALLEST_DIVISOR), 1.0)
        blank_rows = int(np.count_nonzero(bins == blank_bin))
        own_values = binning.values if binning else ()
        if len(values) > _ROWS_TO_CHOOSE_BINS and own_values:  # the sample may have missed a rare value
            matches = np.count_nonzero(np.array([*own_values, np.nan])[bins] == values)
            own_values = own_values if matches + blank_rows == len(values) else ()
        return BinnedFeature(cuts, sums, cases, blank_rows, round(explains, 12), own_values)

    def _binning(self, values: Floats) -> ChosenBins:
        rows = self._sampled
        sampled = values[rows]
        cases = self._cases * len(sampled) / max(len(values), 1)
        if self._likeness:
            cases /= self._likeness.effect_on_mean(len(sampled) / max(len(values), 1))
        weights = None if self._weights is None else self._weights[rows]
        return choose_bins(self._criterion, sampled, self._outcomes[rows], weights, cases)

    def _by_chance(self, weights: Floats, cases: Floats, searched: int) -> float:
        """Return the share of the impurity that bins of these sizes remove on average, if the target is shuffled."""
        if (shortfalls := self._shortfalls_by_sizes.get(cases.tobytes())) is None:
            shortfalls = self._shortfalls_by_sizes[cases.tobytes()] = self._shortfalls(np.append(cases, self._cases))
        of_bins, of_all = float(weights @ shortfalls[:-1]) / self._weight, float(shortfalls[-1])
        return (of_bins - of_all + _BINS_PER_SEARCH * searched * of_all) / max(1 - of_all, _SMALLEST_DIVISOR)

    def _shortfalls(self, cases: Floats) -> Floats:
        """Return the share by which the impurity of so many random cases falls short of the true one, on average.

        For the variance that is 1/n. For the entropy it is about (classes − 1) / 2n nats (Miller, 1955), but that
        fails where a class is expected only a few times, so there the binomial distribution is summed.
        """
        if isinstance(self._criterion, Variance):
            return 1 / np.maximum(cases, 1)
        shares = self._whole[self._whole > 0] / self._weight
        sizes, size_of_bin = np.unique(np.maximum(cases.round(), 1), return_inverse=True)
        n, p = np.broadcast_arrays(sizes[:, None], shares.clip(max=1 - 1e-12))
        expected = n * p
        excess = (1 - p) / 2 + (1 - p**2) / (12 * expected)  # the mean of x ln x, less expected × ln(expected)
        if (few := expected <= _FEW_EXPECTED).any():
            n, p, counts = n[few, None], p[few, None], np.arange(1, _LARGEST_COUNT + 1)
            chances = (1 - p) ** n * np.cumprod(np.maximum(n - counts + 1, 0) / counts * p / (1 - p), axis=1)
            excess[few] = chances @ (counts * np.log(counts)) - expected[few] * np.log(expected[few])
        entropy_in_nats = float(self._criterion.impurity(self._whole)) * math.log(2)
        return np.asarray((excess.sum(axis=1) / sizes / entropy_in_nats)[size_of_bin])
