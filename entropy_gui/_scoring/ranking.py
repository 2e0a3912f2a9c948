"""What each feature can do at best, and the order of features."""

from collections.abc import Iterable
from dataclasses import dataclass

from entropy_gui._scoring.curve import best_cut
from entropy_gui._scoring.groups import CategoryCounts
from entropy_gui._scoring.mdl import try_cut
from entropy_gui._scoring.scores import TIE, Score, score_split
from entropy_gui._scoring.sorted_feature import SortedFeature

MDL_FLAG_ROWS = 100  # on fewer rows MDL refuses nearly every cut, so a flag would say nothing


@dataclass(frozen=True)
class FeatureScore:
    feature: int
    value: float
    gain: float
    cut: float | None
    blanks: int
    separates: bool  # it has two different values or more
    identifier: bool
    noise: bool  # MDL accepts no cut


def worth_of(
    feature: int, profile: SortedFeature | CategoryCounts, score: Score, identifier: bool, flag_noise: bool
) -> FeatureScore:
    cut, noise = None, False
    if isinstance(profile, CategoryCounts):
        blocks = profile.counts
    else:
        best = best_cut(profile, score)
        cut = best.cut if best else None
        blocks = profile.blocks([best.cut] if best else [])
        if best and flag_noise:
            by_gain = best if score is Score.GAIN else best_cut(profile) or best
            noise = not try_cut(profile, by_gain.cut).pays
    scored = score_split(blocks, score, profile.blanks)
    return FeatureScore(feature, scored.value, scored.gain, cut, profile.blanks, profile.separates, identifier, noise)


def in_rank_order(worths: Iterable[FeatureScore]) -> tuple[FeatureScore, ...]:
    """Best first and identifiers last. Among ties, the leftmost column comes first."""
    tiers: list[list[FeatureScore]] = []
    for worth in sorted(worths, key=lambda w: (w.identifier, -w.value)):
        leader = tiers[-1][0] if tiers else None
        if leader and leader.identifier == worth.identifier and leader.value - worth.value <= TIE:
            tiers[-1].append(worth)
        else:
            tiers.append([worth])
    return tuple(worth for tier in tiers for worth in sorted(tier, key=lambda w: w.feature))
