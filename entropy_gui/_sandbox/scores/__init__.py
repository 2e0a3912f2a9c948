"""List the scores that a user can choose. A new one needs a module here and a line in this table."""

from entropy_gui._sandbox.scores import entropy, error, gini, variance
from entropy_gui._sandbox.scores.record import Score

SCORES = {
    "gain": entropy.GAIN,
    "ratio": entropy.RATIO,
    "gini": gini.DECREASE,
    "error": error.DECREASE,
    "variance": variance.REDUCTION,
}
FOR_CLASSES, FOR_NUMBERS = "gain", "variance"  # the defaults

__all__ = ["FOR_CLASSES", "FOR_NUMBERS", "SCORES", "Score"]
