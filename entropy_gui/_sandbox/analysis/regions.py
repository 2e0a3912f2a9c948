"""Find the regions into which a tree divides the plane of two features, and the borders between them."""

import math
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.dependencies import routing_settings
from entropy_gui._sandbox.analysis.plane_features import Pair
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.routing import Visits, descend
from entropy_gui._scoring.trees.tree import Cuts, FlatTree, NodePath, Split, blank_branch

Span = tuple[float, float]  # low < value ≤ high; a category reaches half a step to either side of its code
BLANKS: Span = (math.nan, math.nan)


class Extent(NamedTuple):
    """An extent holds the values of one feature that reach a node."""

    spans: tuple[Span, ...]
    blank: bool

    @property
    def parts(self) -> tuple[Span, ...]:
        return (*self.spans, BLANKS) if self.blank else self.spans

    def within(self, low: float, high: float) -> tuple[Span, ...]:
        return tuple((max(a, low), min(b, high)) for a, b in self.spans if max(a, low) < min(b, high))

    def among(self, codes: set[int]) -> tuple[Span, ...]:
        """Return the spans of these categories. Neighbouring categories make one span."""
        spans: list[Span] = []
        for code in sorted(codes):
            if self.within(code - 0.5, code + 0.5):
                start = spans.pop()[0] if spans and spans[-1][1] == code - 0.5 else code - 0.5
                spans.append((start, code + 0.5))
        return tuple(spans)


Box = tuple[Extent, Extent]  # horizontal and vertical


class RegionKind(Enum):
    LEAF = auto()
    STAYS = auto()  # rows here take no branch, and get the node's own verdict
    SHARED = auto()  # rows here are blank, and go down every branch
    ELSEWHERE = auto()  # the node splits on a third feature, so the place alone does not decide


class Region(NamedTuple):
    node: int  # its number in the FlatTree
    box: Box
    kind: RegionKind


class Border(NamedTuple):
    node: int
    axis: int  # 0 for a cut on the horizontal feature, 1 on the vertical
    value: float
    along: Extent  # of the other feature
    cut: int | None  # which of the node's cuts; None between categories


def top_path(sandbox: Sandbox, pair: Pair) -> NodePath:
    """Return the node whose rows the plane shows: the root, or the last branch taken on a third feature."""
    depths = [depth for depth, (split, _branch) in enumerate(sandbox.conditions, 1) if split.feature not in pair]
    return sandbox.path[: max(depths, default=0)]


def rows_at(sandbox: Sandbox, path: NodePath) -> tuple[Sample, Sample]:
    """Return the training rows that reach a node, and the held-out ones."""
    data, conditions = dataset_of(sandbox), sandbox.root.conditions(path)

    def route() -> tuple[Sample, Sample]:
        training, held_out = data.training, data.held_out
        for split, branch in conditions:
            seen = descend([split], data.values, Visits.at_root(training), sandbox.blanks)
            unseen = descend([split], data.values, Visits.at_root(held_out), sandbox.blanks, seen.fractions)
            training, held_out = (each.below.where(each.below.nodes == branch).sample for each in (seen, unseen))
        return training, held_out

    return sandbox.cache.get("plane rows", 3, (routing_settings(sandbox), conditions), route)


def _whole_extent(data: Dataset, feature: int) -> Extent:
    column = data.table.columns[feature]
    return Extent(((-math.inf, math.inf) if column.ordered else (-0.5, len(column.labels) - 0.5),), data.has_blanks)


def _with(box: Box, axis: int, extent: Extent) -> Box:
    return (box[0], extent) if axis else (extent, box[1])


def _branch_extents(split: Split, extent: Extent, shared: bool) -> list[Extent]:
    if isinstance(split, Cuts):
        parts = [extent.within(low, high) for low, high in pairwise((-math.inf, *split.cuts, math.inf))]
    else:
        parts = [extent.among(set(group)) for group in split.groups]
    blanks = [Extent((), extent.blank)] if split.blanks else []
    in_all = shared and not split.blanks
    takes_blanks = [extent.blank and (in_all or block == split.blanks_join) for block in range(len(parts))]
    return [Extent(spans, blank) for spans, blank in zip(parts, takes_blanks, strict=True)] + blanks


class Partition(Frozen, eq=False):
    """A partition covers the top node's box with regions that never overlap. It ends at a split on a third feature."""

    flat: FlatTree
    pair: Pair
    boxes: dict[int, Box]  # of the nodes that have a place in the plane
    regions: list[Region]
    borders: list[Border]  # from the top node down

    @classmethod
    def of(cls, sandbox: Sandbox, pair: Pair) -> "Partition":
        data, flat, path = dataset_of(sandbox), FlatTree(sandbox.root), top_path(sandbox, pair)
        box = _whole_extent(data, pair[0]), _whole_extent(data, pair[1])
        for split, branch in sandbox.root.conditions(path):
            if split.feature in pair:
                axis = pair.index(split.feature)
                box = _with(box, axis, _branch_extents(split, box[axis], sandbox.blanks is Blanks.SHARE)[branch])
        made, pending = cls(flat, pair, {}, [], []), [(flat.number(path), box)]
        for node, box in pending:
            made.boxes[node], made_split = box, flat.nodes[node].split
            if made_split is None or made_split.feature not in pair:
                made.regions.append(Region(node, box, RegionKind.ELSEWHERE if made_split else RegionKind.LEAF))
            else:
                pending += made._divide(data, node, made_split, sandbox.blanks)
        return made

    def _divide(self, data: Dataset, node: int, split: Split, blanks: Blanks) -> list[tuple[int, Box]]:
        """Add a node's borders and the regions that take no branch there. Return the branches that have any room."""
        box, axis = self.boxes[node], self.pair.index(split.feature)
        extent, along = box[axis], box[1 - axis]
        extents = _branch_extents(split, extent, shared=False)
        if isinstance(split, Cuts):
            cuts = enumerate(split.cuts)
            self.borders.extend(
                Border(node, axis, cut, along, i) for i, cut in cuts if any(a < cut <= b for a, b in extent.spans)
            )
        else:
            edges = {edge for each in extents for span in each.spans for edge in span}
            inner = edges.difference(*extent.spans)
            self.borders.extend(Border(node, axis, edge, along, None) for edge in sorted(inner))
            codes = set(range(len(data.table.columns[split.feature].labels)))
            if unnamed := extent.among(codes.difference(*split.groups)):
                self.regions.append(Region(node, _with(box, axis, Extent(unnamed, False)), RegionKind.STAYS))
        if extent.blank and blank_branch(split) is None:
            kind = RegionKind.SHARED if blanks is Blanks.SHARE else RegionKind.STAYS
            self.regions.append(Region(node, _with(box, axis, Extent((), True)), kind))
        children = zip(self.flat.children(node), extents, strict=True)
        return [(child, _with(box, axis, each)) for child, each in children if each.parts]

    @property
    def other_features(self) -> list[int]:
        """Return the features that the tree goes on to ask about where the plane stops."""
        splits = (self.flat.nodes[region.node].split for region in self.regions if region.kind is RegionKind.ELSEWHERE)
        return list(dict.fromkeys(split.feature for split in splits if split))
