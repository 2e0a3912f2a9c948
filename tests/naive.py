"""A slow scorer in plain Python that follows the rules word for word. Fast code is tested against it."""

import math
from collections import Counter
from itertools import pairwise


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values()) if labels else 0


def error_rate(labels):
    return 1 - max(Counter(labels).values()) / len(labels) if labels else 0


def score_blocks(blocks, score="gain", blanks=0):
    impurity = {"gini": gini, "error": error_rate}.get(score, entropy)
    known = [label for block in blocks for label in block]
    if not known:
        return 0.0
    decrease = impurity(known) - sum(len(block) / len(known) * impurity(block) for block in blocks)
    decrease *= len(known) / (len(known) + blanks)
    if score != "ratio":
        return decrease
    information = entropy([i for i, block in enumerate(blocks) for _ in block] + [-1] * blanks)
    return decrease / information if information else 0.0


def cut_blocks(values, labels, cuts):
    edges = [-math.inf, *sorted(cuts), math.inf]
    return [[c for x, c in zip(values, labels, strict=True) if low < x <= high] for low, high in pairwise(edges)]


def score_cuts(values, labels, cuts, score="gain"):
    return score_blocks(cut_blocks(values, labels, cuts), score, sum(map(math.isnan, values)))


def gaps(values):
    return [(a + b) / 2 for a, b in pairwise(sorted({x for x in values if not math.isnan(x)}))]


def boundaries(values, labels):
    classes = {}
    for x, label in zip(values, labels, strict=True):
        if not math.isnan(x):
            classes.setdefault(x, set()).add(label)
    return [(a + b) / 2 for a, b in pairwise(sorted(classes)) if len(classes[a] | classes[b]) > 1]
