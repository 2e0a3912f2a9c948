"""A `Score` says how to compute a score and how to speak of it. Its words are messages of the catalog."""

from collections.abc import Callable
from typing import NamedTuple

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.measures.criterion import Criterion

MAX_TERMS = 24


class AreaWords(NamedTuple):
    """These words label the picture that shows impurity as an area."""

    caption: str
    left: str  # the impurity that remains after the split
    removed: str


class Score(Frozen):
    name: str
    term: str  # the name within a sentence
    best: str  # the heading of the ranking
    criterion: Callable[[int], Criterion]  # from the number of classes
    impurity: str
    symbol: str  # of the impurity
    weighted: str  # the caption of the blocks' weighted mean
    decrease: str  # the name of the fall in impurity
    area_words: AreaWords
    formula: Callable[[Sums], str]  # one block's impurity, in numbers and signs
    python: str  # the same as a program, which defines impurity(block)
    usual_top: float = 0.0  # an impurity that the area picture always has room for
    unit: str = ""
    index: str = ""  # what books compare in place of the decrease; the smallest wins
    ratio: bool = False  # the decrease is divided by the split information
    measured: bool = False  # the target is a number


def terms(parts: list[str], sign: str, count: int) -> str:
    """Join the first terms of a sum with a sign. An ellipsis follows if the sum has more: `count` in all."""
    return f" {sign} ".join(parts + (["…"] if count > len(parts) else []))
