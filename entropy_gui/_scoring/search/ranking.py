"""What each feature can do at best, and the order of features."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from entropy_gui._scoring.arrays import Floats, Values
from entropy_gui._scoring.measures.scorer import Scored, Scorer
from entropy_gui._scoring.one_feature.groups import CategoryCounts, chosen_groups
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.progress import Progress, map_chunks, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_cuts import best_cuts, coarse_ranks
from entropy_gui._scoring.search.level import RANKS, Level


@dataclass(frozen=True)
class FeatureScore:
    feature: int
    value: float
    cut: float | None
    blank_rows: int
    separates: bool  # it has two different values or more
    identifier: bool
    scored: Scored = field(compare=False)  # its best split


def rank_features(
    columns: Mapping[int, Values],
    identifiers: Collection[int],
    sample: Sample,
    outcomes: Values,
    scorer: Scorer,
    progress: Progress = unwatched,
) -> tuple[FeatureScore, ...]:
    """Best first and identifiers last. Among ties, the leftmost column comes first. `outcomes` are the sample's."""
    level = Level(scorer, outcomes, sample.weights, np.zeros(len(sample), dtype=np.intp), 1)
    features = list(columns)

    def scored_as(feature: int, scored: Scored, cut: float | None, blank_rows: int, separates: bool) -> FeatureScore:
        return FeatureScore(feature, scored.value, cut, blank_rows, separates, feature in identifiers, scored)

    def by_groups(feature: int, codes: Values) -> FeatureScore:
        counts = CategoryCounts.of(scorer.criterion, codes.astype(np.intp), level.outcomes, sample.weights)
        scored = scorer.score(counts.blocks(chosen_groups(counts, scorer)), counts.blank)
        return scored_as(feature, scored, None, counts.blank_rows, counts.separates)

    def by_cuts(values: dict[int, Floats]) -> list[FeatureScore]:
        ranks = np.array([coarse_ranks(column) for column in values.values()])
        best, found = best_cuts(level, ranks, list(values.values()), None, None), []
        for i, (feature, column) in enumerate(values.items()):
            cut = midpoint(best.below.item(i), best.above.item(i)) if best.scores[i] >= 0 else None
            left, known = best.left[i], best.known[i]
            blocks = np.array([known] if cut is None else [left, scorer.criterion.difference(known, left)])
            separates = cut is not None or np.fmin.reduce(column) < np.fmax.reduce(column)
            blank_rows = int(np.count_nonzero(ranks[i] == RANKS))
            found.append(scored_as(feature, scorer.score(blocks, best.blank[i]), cut, blank_rows, bool(separates)))
        return found

    def score_chunk(chunk: slice) -> list[FeatureScore]:
        values = {feature: sample.values(columns[feature]) for feature in features[chunk]}
        ordered = {feature: column for feature, column in values.items() if column.dtype.kind == "f" and len(sample)}
        others = (by_groups(i, column) for i, column in values.items() if i not in ordered)
        return [*others, *(by_cuts(ordered) if ordered else ())]

    scores = [score for chunk in map_chunks(score_chunk, features, len(sample), progress) for score in chunk]
    return _in_rank_order(scores, float(level.ties[0]))


def _in_rank_order(scores: list[FeatureScore], tie: float) -> tuple[FeatureScore, ...]:
    tiers: list[list[FeatureScore]] = []
    for score in sorted(scores, key=lambda each: (each.identifier, -each.value)):
        leader = tiers[-1][0] if tiers else None
        if leader and leader.identifier == score.identifier and leader.value - score.value <= tie:
            tiers[-1].append(score)
        else:
            tiers.append([score])
    return tuple(score for tier in tiers for score in sorted(tier, key=lambda each: each.feature))
