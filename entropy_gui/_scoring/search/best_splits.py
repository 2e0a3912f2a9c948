"""Find the best split of every node of a level, over all features.

Each feature offers its best split at each node: a cut from `best_cuts`, or groups of values from `best_groups`. A
`FeatureChoice` then picks one offer for each node.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, Values
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.cut_scorer import scores_of_blanks_apart
from entropy_gui._scoring.measures.impurity import entropy
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.progress import Progress, map_chunks, part_of, unwatched
from entropy_gui._scoring.search.best_cuts import best_cuts
from entropy_gui._scoring.search.best_groups import BestGroups, ValueCounts
from entropy_gui._scoring.search.choice import NO_FEATURE, Contest, FeatureChoice, Offers
from entropy_gui._scoring.search.histograms import Binning, Histograms, coarse_ranks
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.tree import Cuts, Groups, Origin, Split


class _Search(ABC):
    """This is the search of some features at the nodes of a level. Its arrays have an entry for each segment."""

    def __init__(self, level: Level, features: Sequence[int], scores: Floats, prices: Floats, known: Sums, blank: Sums):
        self.level, self.features, self.prices, self._known, self._blank = level, features, prices, known, blank
        self.scores, self._is_blank_or_not = scores, np.zeros(len(scores), dtype=bool)
        self._blanks_can_branch = level.scorer.can_set_blanks_apart(known, blank)
        if self._blanks_can_branch.any():
            self._offer_blank_or_not()

    def _offer_blank_or_not(self) -> None:
        """Offer the split between having a value and having none, where no other split does as well."""
        scorer = self.level.scorer
        apart = scores_of_blanks_apart(scorer, self._known, self._blank)
        ties = np.tile(self.level.ties, len(self.features))
        is_better = apart > self.scores + ties if scorer.blanks is Blanks.JOIN else self.scores < 0
        self._is_blank_or_not = self._blanks_can_branch & is_better
        self.scores = np.where(self._is_blank_or_not, apart, self.scores)

    def splits(self, segments: Indices, origin: Origin) -> list[Split]:
        """Return the best splits of these segments."""
        scorer, features = self.level.scorer, np.take(self.features, segments // self.level.count).tolist()
        blanks_branch = self._blanks_can_branch if scorer.blanks is Blanks.OWN else self._is_blank_or_not
        joined = self._blocks_to_join(segments) if scorer.blanks is Blanks.JOIN else [None] * len(segments)
        return [
            self._split(segment, feature, has_branch, None if has_branch else block, origin)
            for segment, feature, has_branch, block in zip(
                segments.tolist(), features, blanks_branch[segments].tolist(), joined, strict=True
            )
        ]

    @abstractmethod
    def split_information(self) -> Floats:
        """Return the entropy of the weights of each segment's blocks and blanks."""

    @abstractmethod
    def _blocks_to_join(self, segments: Indices) -> Sequence[int | None]: ...

    @abstractmethod
    def _split(self, segment: int, feature: int, blanks: bool, blanks_join: int | None, origin: Origin) -> Split: ...


class _CutSearch(_Search):
    def __init__(self, job: "_Job", features: Sequence[int], columns: Sequence[Floats], ranks: Values) -> None:
        level, prices = job.level, job.choice.prices_of_cuts(job.level, features)
        histograms = Histograms.of(level, job.binning, ranks.take(level.sample.rows, axis=1))
        scores, self._gaps = best_cuts(level, histograms, columns, job.contest(prices))
        super().__init__(level, features, scores, prices, histograms.known, histograms.blank)

    def _blocks(self, segments: Indices) -> Sums:
        left = self._gaps.left[segments]
        return np.stack([left, self.level.scorer.criterion.difference(self._known[segments], left)], axis=1)

    def split_information(self) -> Floats:
        parts = np.concatenate([self._blocks(self._gaps.segments), self._blank[:, None]], axis=1)
        return entropy(self.level.scorer.criterion.weight(parts))

    def _blocks_to_join(self, segments: Indices) -> list[int]:
        return list(self.level.scorer.block_to_join(self._blocks(segments), self._blank[segments]).tolist())

    def _split(self, segment: int, feature: int, blanks: bool, blanks_join: int | None, origin: Origin) -> Split:
        if self._is_blank_or_not[segment]:
            return Cuts(feature, (), blanks, blanks_join, origin)
        cut = midpoint(self._gaps.below.item(segment), self._gaps.above.item(segment))
        return Cuts(feature, (cut,), blanks, blanks_join, origin)


class _GroupSearch(_Search):
    def __init__(self, job: "_Job", features: Sequence[int], columns: Sequence[Values]) -> None:
        level, self._counts = job.level, ValueCounts(job.level, columns)
        prices = job.choice.prices_of_groups(level, features, self._counts.values.reshape(len(features), -1))
        self._best = BestGroups(level, self._counts, job.contest(prices))
        super().__init__(level, features, self._best.scores, prices, self._counts.known, self._counts.blank)

    def _groups(self, segment: int) -> tuple[tuple[int, ...], ...]:
        if self._is_blank_or_not[segment]:
            return (tuple(self._counts.of_segment(segment).codes.tolist()),)
        return self._best.groups(segment)

    def _blocks(self, segment: int) -> Sums:
        return self._counts.of_segment(segment).blocks(self._groups(segment))

    def split_information(self) -> Floats:
        weight, information = self.level.scorer.criterion.weight, np.zeros(len(self.scores))
        for segment in np.flatnonzero(self.scores >= 0).tolist():
            information[segment] = entropy(weight(np.vstack([self._blocks(segment), self._blank[segment]])))
        return information

    def _blocks_to_join(self, segments: Indices) -> list[int]:
        if self.level.scorer.two_way:
            return list(self.level.scorer.block_to_join(self._best.halves(segments), self._blank[segments]).tolist())
        blocks = [self._blocks(segment) for segment in segments.tolist()]
        joined, sizes = np.zeros(len(blocks), dtype=np.intp), np.array([len(each) for each in blocks])
        for size in np.unique(sizes).tolist():
            alike = np.flatnonzero(sizes == size)
            stacked = np.array([blocks[place] for place in alike])
            joined[alike] = self.level.scorer.block_to_join(stacked, self._blank[segments[alike]])
        return list(joined.tolist())

    def _split(self, segment: int, feature: int, blanks: bool, blanks_join: int | None, origin: Origin) -> Split:
        return Groups(feature, self._groups(segment), blanks, blanks_join, origin)


@dataclass(frozen=True, eq=False)
class _Job:
    """This is what the searches of one level have in common."""

    level: Level
    choice: FeatureChoice
    leading: Floats  # each node's best score so far
    nodes: Indices  # the numbers that the level's nodes have in the whole level, if it is only a part of that

    @cached_property
    def binning(self) -> Binning:
        return Binning.of(self.level)

    def contest(self, prices: Floats) -> Contest | None:
        return None if self.choice.needs_every_score else Contest(self.leading, prices)

    def only(self, keep: Mask) -> "_Job":
        return _Job(self.level.only(keep), self.choice, self.leading[keep], np.flatnonzero(keep))


class Splitter:
    """A splitter searches some columns, which are given by feature number. It can serve any number of trees."""

    def __init__(self, columns: Mapping[int, Values], progress: Progress = unwatched) -> None:
        self.columns, self.features = columns, sorted(columns)
        self._ordered = [feature for feature in self.features if columns[feature].dtype.kind == "f"]
        self._categorical = [feature for feature in self.features if columns[feature].dtype.kind != "f"]
        rows = max(map(len, columns.values()), default=0)
        self._ranks = np.empty((len(self._ordered), rows), dtype=np.uint16)

        def rank(chunk: slice) -> None:
            for ranks, feature in zip(self._ranks[chunk], self._ordered[chunk], strict=True):
                ranks[:] = coarse_ranks(columns[feature])

        map_chunks(rank, self._ordered, rows, progress)

    def best_splits(self, level: Level, choice: FeatureChoice, progress: Progress = unwatched) -> list[Split | None]:
        """Return the chosen split of each node, or None where it is to stay a leaf."""
        splits: list[Split | None] = [None] * level.count
        searches = self._search(level, choice, progress)
        if not searches:
            return splits
        winners = choice.choose(level, self._offers(level, choice, searches))
        winning_features = np.where(winners == NO_FEATURE, NO_FEATURE, np.take(self.features, winners))
        for search, nodes in searches:
            segments = np.flatnonzero(np.array(search.features)[:, None] == winning_features[nodes])
            if len(segments):
                won = nodes[segments % len(nodes)].tolist()
                for node, split in zip(won, search.splits(segments, choice.origin), strict=True):
                    splits[node] = split
        return splits

    def _search(self, level: Level, choice: FeatureChoice, progress: Progress) -> list[tuple[_Search, Indices]]:
        """Search the features, a few at a time on every core. Return each search with the nodes that it covers."""
        whole = _Job(level, choice, choice.minimum_scores(level), np.arange(level.count))
        tried = choice.features_to_try(level, self.features)

        def parts(features: list[int], chunk: slice) -> list[tuple[_Job, slice]]:
            """Divide a chunk into single features if each is tried at nodes of its own."""
            if tried is None:
                return [(whole, chunk)]
            masks = {i: tried[self.features.index(features[i])] for i in range(chunk.start, chunk.stop)}
            return [(whole.only(mask), slice(i, i + 1)) for i, mask in masks.items() if mask.any()]

        def search_cuts(chunk: slice) -> list[tuple[_Search, Indices]]:
            return [
                (_CutSearch(job, self._ordered[part], self._columns(self._ordered[part]), self._ranks[part]), job.nodes)
                for job, part in parts(self._ordered, chunk)
            ]

        def search_groups(chunk: slice) -> list[tuple[_Search, Indices]]:
            return [
                (_GroupSearch(job, self._categorical[part], self._columns(self._categorical[part])), job.nodes)
                for job, part in parts(self._categorical, chunk)
            ]

        rows = len(level.nodes)
        chunks = map_chunks(search_cuts, self._ordered, rows, progress)
        chunks += map_chunks(search_groups, self._categorical, rows, part_of(progress, 1, 1))
        return [search for chunk in chunks for search in chunk]

    def _columns(self, features: Sequence[int]) -> list[Values]:
        return [self.columns[feature] for feature in features]

    def _offers(self, level: Level, choice: FeatureChoice, searches: list[tuple[_Search, Indices]]) -> Offers:
        """Gather the results of the searches into tables of features × nodes."""
        shape = len(self.features), level.count
        offers = Offers(self.features, np.full(shape, -np.inf), np.zeros(shape), np.zeros(shape))
        for search, nodes in searches:
            cells = np.searchsorted(self.features, search.features)[:, None], nodes
            offers.scores[cells], offers.prices[cells] = search.scores.reshape(-1, len(nodes)), search.prices
            if choice.needs_every_score:
                offers.split_information[cells] = search.split_information().reshape(-1, len(nodes))
        return offers
