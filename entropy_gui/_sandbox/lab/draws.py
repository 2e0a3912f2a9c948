"""Draw marks from the bag with replacement. The seed and the number of draws determine them all."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._sandbox.lab.bags import Bag, content, unit_per_bit
from entropy_gui._sandbox.state import Game, Lab
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.measures.impurity import shares, surprise

MAX_DRAWS = 100_000


def outcomes_drawn(lab: Lab, count: int) -> Indices:
    """Return the first draws from the bag P. More draws only add to those before."""
    edges = np.cumsum(lab.counts)
    return np.searchsorted(edges / edges[-1], np.random.default_rng(lab.seed).random(count), side="right")


def surprises_felt(lab: Lab, believed: Bag = Bag.P) -> Floats:
    """Return how much each draw surprises someone who believes in this bag, in the lab's unit."""
    of_outcome = surprise(shares(content(lab, believed))) * unit_per_bit(lab)
    return of_outcome[outcomes_drawn(lab, lab.draws)]


def running_mean(lab: Lab, believed: Bag = Bag.P) -> Floats:
    """Return the mean surprise after each draw. It settles on H(P), or for Q on the cross-entropy."""
    return np.cumsum(surprises_felt(lab, believed)) / np.arange(1, lab.draws + 1)


def draw(lab: Lab, count: int) -> Lab:
    return replace(lab, draws=min(lab.draws + count, MAX_DRAWS))


def start_again(lab: Lab) -> Lab:
    """Forget the draws and the game, and go on with other luck."""
    return replace(lab, draws=0, game=Game(), seed=(lab.seed + 1) % 2**32)
