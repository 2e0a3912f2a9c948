"""Describe how a feature's rows fall into bins that no split divides. That is all that a shuffle needs to know."""

from enum import Enum, auto

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Floats, Indices, Values, add_up, is_blank, run_starts
from entropy_gui._scoring.chance.cases import Cases
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.one_feature.groups import CategoryCounts, chosen_groups
from entropy_gui._scoring.search.ranking import FeatureScore
from entropy_gui._scoring.sorting import sort_order

_EVERY_CUT = 150  # with more cuts than this, one is kept for each _STEP
_STEP = 0.125  # of ln(rows on the left / rows on the right), so that bins are finest at the ends
_GLANCE = 8_192  # values that show where a long column has ties
_SAMPLED_FROM = 200_000  # weighted rows; sorting them all would take longer than the ranking
_LISTED_CASES = 5_000  # up to here, each case keeps its own weight


class SearchKind(Enum):
    NONE = auto()  # the bins are the blocks
    CUT = auto()
    TWO_GROUPS = auto()


class Bins(Frozen, eq=False):
    search: SearchKind
    cases: Floats  # whole numbers
    has_blank_bin: bool = False  # the last, which is a block of its own or joins one
    cuts: Floats | None = None  # how many of the feature's cuts each border between bins stands for
    bin_scales: Floats | None = None  # the weight of a case, by bin
    case_scales: Floats | None = None  # or by case

    @property
    def key(self) -> tuple[object, ...]:
        """Return a key, such that features with equal keys can share their shuffles."""
        arrays = self.cases, self.cuts, self.bin_scales, self.case_scales
        return self.search, self.has_blank_bin, *(None if each is None else each.tobytes() for each in arrays)


def bins_of(score: FeatureScore, values: Values, cases: Cases, scorer: Scorer) -> Bins:
    """Bin a feature, given its `values` for the rows of `cases`. Blanks are in no bin unless they are scored."""
    blank_bin = scorer.blanks.are_scored and score.blank_rows > 0
    if score.cut is not None:
        return _cut_bins(score, values, cases, scorer, blank_bin)
    regrouped = scorer.two_way and len(score.scored.blocks) > 1
    if cases.own is None and not regrouped:
        sizes = scorer.criterion.weight(np.vstack([score.scored.blocks, score.scored.blank]))
        return Bins(SearchKind.NONE, (sizes if blank_bin else sizes[:-1]).round(), blank_bin)
    if values.dtype.kind == "f":
        return _grouped(SearchKind.NONE, is_blank(values).astype(np.intp), 1, cases, blank_bin)
    counts = CategoryCounts.of(scorer.criterion, values, cases.outcomes, cases.weights)
    groups = (None if regrouped else chosen_groups(counts, scorer)) or tuple(zip(counts.codes.tolist()))
    bin_of_code = np.full(int(values.max()) + 2, len(groups))  # a blank's code picks the last
    for number, group in enumerate(groups):
        bin_of_code[list(group)] = number
    search = SearchKind.TWO_GROUPS if regrouped and len(groups) > 2 else SearchKind.NONE
    return _grouped(search, bin_of_code[values], len(groups), cases, blank_bin)


def blank_bins(values: Values, cases: Cases) -> Bins:
    """Make two bins: the rows with a value, and the blanks."""
    return _grouped(SearchKind.NONE, is_blank(values).astype(np.intp), 1, cases, blank_bin=True)


def _grouped(search: SearchKind, bin_of_row: Indices, count: int, cases: Cases, blank_bin: bool) -> Bins:
    """Make bins from each row's bin number. `count` bins have values, and blanks have the next number."""

    def totals(amounts: Floats | None) -> Floats:
        return add_up(bin_of_row, amounts, count + 1)[: count + blank_bin]

    sizes = totals(cases.copies)
    if cases.own is None:
        return Bins(search, sizes, blank_bin)
    copies = np.ones(len(bin_of_row)) if cases.copies is None else cases.copies
    if cases.count <= max(_LISTED_CASES, 20 * count):
        order = bin_of_row.argsort(kind="stable")
        listed = cases.own[order].repeat(copies[order].astype(np.intp))
        return Bins(search, sizes, blank_bin, case_scales=listed[: int(sizes.sum())])
    weights = totals(copies * cases.own)
    effective = (weights**2 / totals(copies * cases.own**2)).round()  # Kish's (Σw)² / Σw²
    return Bins(search, effective, blank_bin, bin_scales=weights / effective)


def _cut_bins(score: FeatureScore, values: Floats, cases: Cases, scorer: Scorer, blank_bin: bool) -> Bins:
    known = len(values) - score.blank_rows
    if cases.weights is None:
        left = round(float(scorer.criterion.weight(score.scored.blocks[0])))
        gaps, repeats = (
            _gaps_of_long_column(values, known, left) if known > 2 * _GLANCE else _gaps(np.sort(values), known)
        )
        kept, cuts = _thinned(gaps.astype(np.float64), known, repeats, scorer)
        edges = [0], gaps[kept], [known, len(values)] if blank_bin else [known]
        return Bins(SearchKind.CUT, np.diff(np.concatenate(edges)).astype(np.float64), blank_bin, cuts)
    sampled = cases.own is not None and cases.copies is None and known >= _SAMPLED_FROM
    if sampled:
        values, cases = cases.stratified_sample(values)
        known = len(values) - score.blank_rows
    assert cases.weights is not None
    order = sort_order(values)
    gaps, repeats = _gaps(values.take(order), known)
    if sampled and cases.copies is not None:  # a row that ties with no other stands for rows that all differ
        repeats = np.where(np.diff(gaps, prepend=0) == 1, cases.copies[order[gaps - 1]], 1.0)
    running = cases.weights.take(order).cumsum()
    kept, cuts = _thinned(running[gaps - 1], running[known - 1], repeats, scorer)
    bin_of_row = np.empty_like(order)
    bin_of_row[order] = np.arange(len(kept) + 2).repeat(np.diff([0, *gaps[kept], known, len(values)]))
    return replace(_grouped(SearchKind.CUT, bin_of_row, len(kept) + 1, cases, blank_bin), cuts=cuts)


def _gaps(ordered: Floats, known: int) -> tuple[Indices, Floats]:
    """Return the number of rows below each cut, and how many cuts each stands for, which here is one."""
    gaps = np.flatnonzero(run_starts(ordered[:known]))[1:]
    return gaps, np.ones(len(gaps))


def _gaps_of_long_column(values: Floats, known: int, best: int) -> tuple[Indices, Floats]:
    """Estimate what `_gaps` returns from a sample, to spare a sort. Rows differ wherever the sample has no tie."""
    glance = values[np.random.default_rng(0).integers(len(values), size=_GLANCE)]
    glance = np.sort(np.append(glance[~np.isnan(glance)], [np.fmin.reduce(values), np.fmax.reduce(values)]))
    stride, starts = known / len(glance), run_starts(glance)
    odds = np.exp(np.arange(-np.log(known), np.log(known), _STEP / 2))
    wanted = np.unique((known * odds / (1 + odds)).round().clip(1, known - 1))
    is_free = (starts & np.append(starts[1:], True))[(wanted / stride).astype(np.intp)]
    if is_free.mean() > 0.9:  # so that all continuous columns share their bins
        return wanted.astype(np.intp), np.diff(wanted, prepend=0)
    gaps = np.unique(np.concatenate([np.flatnonzero(starts)[1:] * stride, wanted[is_free], [best]]).astype(np.intp))
    return gaps, np.where(np.isin(gaps, wanted[is_free]), np.diff(gaps, prepend=0), 1).astype(np.float64)


def _thinned(left: Floats, total: float, repeats: Floats, scorer: Scorer) -> tuple[Indices, Floats]:
    """Choose which cuts to keep, given the weight on the left of each, and say how many each then stands for."""
    smaller = np.minimum(left, total - left)
    allowed = np.flatnonzero(scorer.is_large_enough(smaller) | (smaller == smaller.max()))
    if len(allowed) <= _EVERY_CUT:
        return allowed, repeats[allowed]
    odds = left[allowed] / np.maximum(total - left[allowed], 1e-16 * total)
    starts = run_starts(np.floor(np.log(odds) / _STEP))
    starts[-1] = True
    return allowed[starts], np.diff(repeats[allowed].cumsum()[starts], prepend=0)
