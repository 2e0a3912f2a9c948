"""Rank the features at one node by what each can do at best."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Values
from entropy_gui._scoring.measures.cut_scorer import blanks_are_best_apart
from entropy_gui._scoring.measures.scorer import Scored, Scorer
from entropy_gui._scoring.one_feature.groups import CategoryCounts, chosen_groups
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.progress import Progress, map_chunks, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_cuts import best_cuts
from entropy_gui._scoring.search.histograms import RANKS, Binning, Histograms, coarse_ranks
from entropy_gui._scoring.search.level import Level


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
    """Score each feature by its best split, and list them best first, with identifiers last.

    Among ties, the leftmost column comes first. `outcomes` are the sample's, and `columns` have every row of the table.
    """
    features, node = list(columns), np.zeros(len(sample), dtype=np.intp)
    level = Level.of(scorer, Sample(np.arange(len(sample)), sample.weights), outcomes, node, 1)

    def score_chunk(chunk: slice) -> list[FeatureScore]:
        values = {feature: sample.values(columns[feature]) for feature in features[chunk]}
        ordered = {feature: column for feature, column in values.items() if column.dtype.kind == "f" and len(sample)}
        scores = [_by_groups(level, feature, codes) for feature, codes in values.items() if feature not in ordered]
        return scores + _by_cuts(level, ordered) if ordered else scores

    scores = [score for chunk in map_chunks(score_chunk, features, len(sample), progress) for score in chunk]
    scores = [replace(score, identifier=True) if score.feature in identifiers else score for score in scores]
    return _in_rank_order(scores, float(level.ties[0]))


def _by_groups(level: Level, feature: int, codes: Values) -> FeatureScore:
    scorer = level.scorer
    counts = CategoryCounts.of(scorer.criterion, codes.astype(np.intp), level.outcomes, level.sample.weights)
    scored = scorer.score(counts.blocks(chosen_groups(counts, scorer)), counts.blank)
    return FeatureScore(feature, scored.value, None, counts.blank_rows, counts.separates, False, scored)


def _by_cuts(level: Level, columns: Mapping[int, Floats]) -> list[FeatureScore]:
    scorer, ranks = level.scorer, np.array([coarse_ranks(column) for column in columns.values()])
    histograms = Histograms.of(level, Binning.of(level), ranks)
    scores, gaps = best_cuts(level, histograms, list(columns.values()))
    found = []
    for i, (feature, column) in enumerate(columns.items()):
        known, blank = histograms.known[i], histograms.blank[i]
        blocks = np.array([gaps.left[i], scorer.criterion.difference(known, gaps.left[i])])
        has_cut = scores[i] >= 0 and not blanks_are_best_apart(scorer, blocks, blank)
        cut = midpoint(gaps.below.item(i), gaps.above.item(i)) if has_cut else None
        scored = scorer.score(blocks if has_cut else known[None], blank)
        separates = bool(has_cut or np.fmin.reduce(column) < np.fmax.reduce(column))
        blank_rows = int(np.count_nonzero(ranks[i] == RANKS))
        found.append(FeatureScore(feature, scored.value, cut, blank_rows, separates, False, scored))
    return found


def _in_rank_order(scores: list[FeatureScore], tie: float) -> tuple[FeatureScore, ...]:
    tiers: list[list[FeatureScore]] = []
    for score in sorted(scores, key=lambda each: (each.identifier, -each.value)):
        leader = tiers[-1][0] if tiers else None
        if leader and leader.identifier == score.identifier and leader.value - score.value <= tie:
            tiers[-1].append(score)
        else:
            tiers.append([score])
    return tuple(score for tier in tiers for score in sorted(tier, key=lambda each: each.feature))
