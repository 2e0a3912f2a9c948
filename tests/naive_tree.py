"""A slow tree in plain Python, with weights, blanks, limits and variance. A row is (cells, outcome, weight)."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations, pairwise


def weight(rows):
    return sum(w for _cells, _y, w in rows)


def entropy(weights):
    return -sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights if w)


@dataclass
class Rules:
    score: str = "gain"
    blanks: str = "stay"
    least: float = 0
    two_way: bool = False

    def impurity(self, rows):
        if not rows:
            return 0
        if self.score == "variance":
            first = rows[0][1]  # measured from here, equal outcomes have a variance of exactly 0
            mean = sum((y - first) * w for _cells, y, w in rows) / weight(rows)
            return sum(w * (y - first - mean) ** 2 for _cells, y, w in rows) / weight(rows)
        classes = Counter()
        for _cells, y, w in rows:
            classes[y] += w
        if self.score == "error":
            return 1 - max(classes.values()) / weight(rows)
        if self.score == "gini":
            return 1 - sum((w / weight(rows)) ** 2 for w in classes.values())
        return entropy(classes.values())

    def joined(self, blocks, blank):
        """Return the blocks, with the blanks in the one where they score highest, or else in the largest."""
        ways = [[*blocks[:i], block + blank, *blocks[i + 1 :]] for i, block in enumerate(blocks)]
        needed = max(self.value(way, []) for way in ways) - self.tie(ways[0])
        best = [i for i, way in enumerate(ways) if self.value(way, []) >= needed]
        return ways[max(best, key=lambda i: weight(blocks[i]))]

    def tie(self, blocks):
        return 1e-12 * (self.impurity([row for block in blocks for row in block]) if self.score == "variance" else 1)

    def value(self, blocks, blank):
        if self.blanks == "join" and blank:
            return self.value(self.joined(blocks, blank) if len(blocks) > 1 else [*blocks, blank], [])
        parts = [*blocks, blank] if self.blanks == "own" else blocks
        scored, total = [row for part in parts for row in part], sum(map(weight, [*blocks, blank]))
        if not scored:
            return 0
        decrease = (weight(scored) * self.impurity(scored) - sum(weight(p) * self.impurity(p) for p in parts)) / total
        if self.score != "ratio":
            return decrease
        information = entropy(list(map(weight, [*blocks, blank])))
        return decrease / information if information else 0

    def fits(self, rows):
        return weight(rows) >= self.least - 1e-9

    def groupings(self, known, feature):
        values = sorted({cells[feature] for cells, _y, _w in known})
        having = {value: [row for row in known if row[0][feature] == value] for value in values}
        if self.two_way:
            firsts = [first for n in range(1, len(values)) for first in combinations(values, n)]
            return [[first, tuple(v for v in values if v not in first)] for first in firsts if values[0] in first]
        pool = [value for value in values if not self.fits(having[value])]
        others = [value for value in values if value not in pool]
        if pool and others and not self.fits([row for value in pool for row in having[value]]):
            pool.append(min(others, key=lambda value: weight(having[value])))
        return [[(value,) for value in values if value not in pool] + [tuple(sorted(pool))] * bool(pool)]

    def splits(self, rows, feature):
        """Each allowed split: its score, its cut or groups, its blocks and its blanks. Text is categorical."""
        known = [row for row in rows if row[0][feature] is not None]
        blank = [row for row in rows if row[0][feature] is None]
        if known and isinstance(known[0][0][feature], str):
            ways = [
                (groups, [[row for row in known if row[0][feature] in group] for group in groups])
                for groups in self.groupings(known, feature)
            ]
        else:
            ways = [
                ((a + b) / 2, [[r for r in known if r[0][feature] <= a], [r for r in known if r[0][feature] > a]])
                for a, b in pairwise(sorted({cells[feature] for cells, _y, _w in known}))
            ]
        mixed = len({y for _cells, y, _w in known}) > 1
        can_stand_apart = known and blank and self.fits(known) and self.fits(blank)
        if can_stand_apart and self.blanks == "own" and not self.two_way and isinstance(known[0][0][feature], str):
            mixed = True  # a branch for each value stays so, even if only the blanks differ
        ways = [(way, blocks) for way, blocks in ways if mixed and len(blocks) > 1 and all(map(self.fits, blocks))]
        if can_stand_apart and (self.blanks == "join" or (self.blanks == "own" and not ways)):
            ways.append((None, [known]))
        return [(self.value(blocks, blank), way, blocks, blank) for way, blocks in ways]

    def best(self, rows):
        """The leftmost feature and the lowest cut among those that tie, or None."""
        found = [(feature, *split) for feature in range(len(rows[0][0])) for split in self.splits(rows, feature)]
        if not found or len({y for _cells, y, _w in rows}) < 2:
            return None
        tie = self.tie([rows])
        return next(each for each in found if each[1] >= max(score for _feature, score, *_ in found) - tie)

    def grow(self, rows, depth):
        """Each node as its feature, its weight and its children."""
        if not depth or not (best := self.best(rows)):
            return None, round(weight(rows), 9), []
        feature, _score, _way, blocks, blank = best
        if self.blanks == "share":
            known = sum(map(weight, blocks))
            blocks = [block + [(c, y, w * weight(block) / known) for c, y, w in blank] for block in blocks]
        elif self.blanks == "join":
            blocks = self.joined(blocks, blank) if len(blocks) > 1 else [*blocks, blank]
        elif self.blanks == "own" and blank and self.fits(blank):
            blocks = [*blocks, blank]
        return feature, round(weight(rows), 9), [self.grow(block, depth - 1) for block in blocks]
