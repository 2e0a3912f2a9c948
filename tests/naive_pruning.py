"""Pruning in plain Python, by trying everything. A row is (cells, outcome, weight), as in naive_tree."""

from dataclasses import dataclass
from itertools import product

from entropy_gui._frozen import replace
from entropy_gui._scoring.trees.tree import Cuts
from tests.naive_tree import weight

CLASSES = 3


@dataclass(frozen=True)
class Tree:
    """A given tree's splits, with its training rows sent down them again."""

    rules: object
    path: tuple
    rows: list
    says: list  # class shares, or the mean
    split: object = None
    children: tuple = ()
    fractions: tuple = ()
    staying: tuple = ()

    @classmethod
    def of(cls, node, rows, rules, path=(), inherited=None):
        if rules.score == "variance":
            says = [sum(y * w for _cells, y, w in rows) / weight(rows)] if rows else inherited
        else:
            says = (
                [weight([r for r in rows if r[1] == k]) / weight(rows) for k in range(CLASSES)] if rows else inherited
            )
        tree = cls(rules, path, rows, says, node.split)
        if not node.split:
            return tree
        blocks = [[row for row in rows if tree.branch(row[0]) == i] for i in range(len(node.children))]
        rest = [row for row in rows if tree.branch(row[0]) is None]
        fractions = tuple(weight(block) / sum(map(weight, blocks)) for block in blocks)
        if rules.blanks == "share":
            blocks, rest = [b + [(c, y, w * f) for c, y, w in rest] for b, f in zip(blocks, fractions, strict=True)], []
        children = (cls.of(child, blocks[i], rules, (*path, i), says) for i, child in enumerate(node.children))
        return replace(tree, children=tuple(children), fractions=fractions, staying=rest)

    def branch(self, cells):
        value = cells[self.split.feature]
        if value is None:
            return self.split.block_count if self.split.blanks else self.split.blanks_join
        if isinstance(self.split, Cuts):
            return sum(value > cut for cut in self.split.cuts)
        return next((i for i, group in enumerate(self.split.groups) if int(value) in group), None)

    def predict(self, cells, splits):
        """`splits` holds the paths of the nodes that are not pruned."""
        if self.path not in splits:
            return self.says
        if (branch := self.branch(cells)) is not None:
            return self.children[branch].predict(cells, splits)
        if cells[self.split.feature] is not None or self.rules.blanks != "share":
            return self.says
        votes = [child.predict(cells, splits) for child in self.children]
        return [sum(f * v for f, v in zip(self.fractions, each, strict=True)) for each in zip(*votes, strict=True)]

    def verdict(self, cells, splits, tie_winner):
        shares = self.predict(cells, splits)
        leading = [k for k, share in enumerate(shares) if share > max(shares) - 1e-12]
        return tie_winner if tie_winner in leading else leading[0]

    def loss(self, row, splits):
        truth = [row[1]] if self.rules.score == "variance" else [row[1] == k for k in range(CLASSES)]
        return sum((said - true) ** 2 for said, true in zip(self.predict(row[0], splits), truth, strict=True))

    def error(self, rows, splits, tie_winner):
        if self.rules.score == "variance":
            return sum(row[2] * self.loss(row, splits) for row in rows)
        return weight([row for row in rows if self.verdict(row[0], splits, tie_winner) != row[1]])

    def splits(self):
        """Parents first, from left to right."""
        return [self.path, *(path for child in self.children for path in child.splits())] if self.children else []

    def prunings(self):
        """Every subtree, as its cost, its leaves and its splits."""
        found = [(weight(self.rows) * self.rules.impurity(self.rows), 1, frozenset())]
        for parts in product(*(child.prunings() for child in self.children)) if self.children else ():
            costs, leaves, splits = zip(*parts, strict=True)
            own = weight(self.staying) * self.rules.impurity(self.staying)
            found.append((own + sum(costs), sum(leaves), frozenset([self.path]).union(*splits)))
        return found

    def best_for(self, alpha):
        """The splits of the smallest tree that costs least. α = 0 is the whole tree."""
        if not alpha:
            return set(self.splits())
        prices = [(cost / weight(self.rows) + alpha * n, n, splits) for cost, n, splits in self.prunings()]
        least = min(price for price, _n, _splits in prices)
        return set(min((each for each in prices if each[0] <= least + 1e-12), key=lambda each: each[1])[2])

    def decisions(self, rows, before_growing, tie_winner):
        """Each as its node's path, the error as a leaf, the error split, and whether the split is kept."""
        order = self.splits() if before_growing else sorted(self.splits(), key=lambda path: -len(path))
        splits, made = set() if before_growing else set(order), []
        for path in order:
            if not path or path[:-1] in splits:
                leaf, split = (self.error(rows, each, tie_winner) for each in (splits - {path}, splits | {path}))
                keep = split < leaf - 1e-9 if before_growing else not leaf < split - 1e-9
                splits = splits | {path} if keep else splits - {path}
                made.append((path, leaf, split, keep))
        return made
