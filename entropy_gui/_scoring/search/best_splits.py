"""Find the best split of every node of a level, over all features.

Each feature offers its best split at each node: a cut from `best_cuts`, or groups of values from `best_groups`. A
`FeatureChoice` then picks one offer for each node.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values
from entropy_gui._scoring.measures.cut_scorer import scores_of_blanks_apart
from entropy_gui._scoring.measures.impurity import entropy
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.progress import Progress, map_chunks, part_of, unwatched
from entropy_gui._scoring.search.best_cuts import best_cuts
from entropy_gui._scoring.search.best_groups import BestGroups, ValueCounts
from entropy_gui._scoring.search.choice import NO_FEATURE, FeatureChoice, Offers
from entropy_gui._scoring.search.histograms import Binning, Histograms, coarse_ranks
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.search.segments import Segments, TriedSegments
from entropy_gui._scoring.trees.tree import Cuts, Groups, Origin, Split


class _Search(ABC):
    """Search some features at the nodes of a level. Its arrays have an entry for each segment."""

    def __init__(self, segments: Segments, scores: Floats, prices: Floats, known: Sums, blank: Sums) -> None:
        self.segments, self.level, self.prices, self._known, self._blank = (
            segments,
            segments.level,
            prices,
            known,
            blank,
        )
        self.scores, self._is_blank_or_not = scores, np.zeros(len(scores), dtype=bool)
        self._blanks_can_branch = self.level.scorer.can_set_blanks_apart(known, blank)
        if self._blanks_can_branch.any():
            self._offer_blank_or_not()

    def _offer_blank_or_not(self) -> None:
        """Offer the split between having a value and having none, where no other split does as well."""
        scorer = self.level.scorer
        apart = scores_of_blanks_apart(scorer, self._known, self._blank)
        ties = np.tile(self.level.ties, len(self.prices))
        is_better = apart > self.scores + ties if scorer.blanks is Blanks.JOIN else self.scores < 0
        self._is_blank_or_not = self._blanks_can_branch & is_better
        self.scores = np.where(self._is_blank_or_not, apart, self.scores)

    def splits(self, segments: Indices, origin: Origin) -> list[Split]:
        """Return the best splits of these segments."""
        scorer, features = self.level.scorer, self.segments.features[segments].tolist()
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
    def __init__(
        self, segments: Segments, columns: Sequence[Floats], ranks: Sequence[Values], binning: Binning | None
    ) -> None:
        """`columns` and `ranks` have one for each feature. Searches of the same level can share their `binning`."""
        level, prices = segments.level, segments.prices_of_cuts()
        cells = np.array([each.take(level.sample.rows) for each in segments.columns(ranks)])
        histograms = Histograms.of(level, binning or Binning.of(level), cells)
        scores, self._gaps = best_cuts(level, histograms, segments.columns(columns), segments.contest(prices))
        super().__init__(segments, scores, prices, histograms.known, histograms.blank)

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
    def __init__(self, segments: Segments, columns: Sequence[Values]) -> None:
        self._counts = ValueCounts(segments.level, segments.columns(columns))
        prices = segments.prices_of_groups(self._counts.values)
        self._best = BestGroups(segments.level, self._counts, segments.contest(prices))
        super().__init__(segments, self._best.scores, prices, self._counts.known, self._counts.blank)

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
        splits = self._chosen_splits(level, choice, progress)
        if second := choice.second_choice(level, self.features):
            is_retried, other_choice = second
            nodes = [node for node in np.flatnonzero(is_retried).tolist() if splits[node] is None]
            retried = self._chosen_splits(level.at_nodes(np.array(nodes)), other_choice, unwatched) if nodes else []
            for node, split in zip(nodes, retried, strict=True):
                splits[node] = split
        return splits

    def _chosen_splits(self, level: Level, choice: FeatureChoice, progress: Progress) -> list[Split | None]:
        splits: list[Split | None] = [None] * level.count
        searches = self._search(level, choice, progress)
        if not searches:
            return splits
        winners = choice.choose(level, self._offers(level, choice, searches))
        winning_features = np.where(winners == NO_FEATURE, NO_FEATURE, np.take(self.features, winners))
        for search in searches:
            nodes = search.segments.nodes
            won = np.flatnonzero(search.segments.features == winning_features.take(nodes))
            if len(won):
                for node, split in zip(nodes[won].tolist(), search.splits(won, choice.origin), strict=True):
                    splits[node] = split
        return splits

    def _search(self, level: Level, choice: FeatureChoice, progress: Progress) -> list[_Search]:
        """Search the features, a few at a time on every core."""
        leading, tried = choice.minimum_scores(level), choice.features_to_try(level, self.features)
        binning = Binning.of(level) if self._ordered and tried is None else None

        def segments_of(features: list[int]) -> Segments:
            if tried is None:
                return Segments(level, choice, leading, features)
            return TriedSegments(level, choice, leading, features, tried[np.searchsorted(self.features, features)])

        def search_cuts(chunk: slice) -> _Search | None:
            segments = segments_of(self._ordered[chunk])
            if not len(segments.nodes):
                return None
            return _CutSearch(segments, self._columns(self._ordered[chunk]), list(self._ranks[chunk]), binning)

        def search_groups(chunk: slice) -> _Search | None:
            segments = segments_of(self._categorical[chunk])
            return _GroupSearch(segments, self._columns(self._categorical[chunk])) if len(segments.nodes) else None

        rows = len(level.nodes) if tried is None else int((tried @ level.row_counts).sum()) // len(self.features)
        searches = map_chunks(search_cuts, self._ordered, rows, progress)
        searches += map_chunks(search_groups, self._categorical, rows, part_of(progress, 1, 1))
        return [search for search in searches if search]

    def _columns(self, features: Sequence[int]) -> list[Values]:
        return [self.columns[feature] for feature in features]

    def _offers(self, level: Level, choice: FeatureChoice, searches: list[_Search]) -> Offers:
        """Gather the results of the searches into tables of features × nodes."""
        shape = len(self.features), level.count
        offers = Offers(self.features, np.full(shape, -np.inf), np.zeros(shape), np.zeros(shape))
        for search in searches:
            cells = np.searchsorted(self.features, search.segments.features), search.segments.nodes
            offers.scores[cells], offers.prices[cells] = search.scores, search.prices.ravel()
            if choice.needs_every_score:
                offers.split_information[cells] = search.split_information()
        return offers
