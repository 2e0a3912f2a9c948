"""Play twenty questions against the bag, and find the best tree of questions and its average length."""

import math
from itertools import product

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.lab.draws import MAX_DRAWS, outcomes_drawn
from entropy_gui._sandbox.state import Game, Lab
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.huffman import Question, best_questions
from entropy_gui._scoring.measures.impurity import shares

MAX_AT_ONCE = 3
_MAX_LEAVES = 27  # more could not be read


class Questioning(Frozen, eq=False):
    """Hold the questions that suit Q if there is a second bag, and otherwise P, put to draws from P."""

    tree: Question  # its outcomes are indices into `runs`
    runs: list[tuple[int, ...]]  # every way in which the draws that are asked about together can fall
    chances: Floats  # of each run, under P
    lengths: Floats  # how many questions find each run; infinite for one that the tree does not expect
    is_exact: bool  # each length equals the surprise that the tree was made for

    @property
    def at_once(self) -> int:
        return len(self.runs[0])

    @property
    def average(self) -> float:
        """Return the average number of questions for each draw."""
        possible = self.chances > 0
        return float(self.chances[possible] @ self.lengths[possible]) / self.at_once


def most_at_once(lab: Lab) -> int:
    return max(n for n in range(1, MAX_AT_ONCE + 1) if len(lab.counts) ** n <= _MAX_LEAVES)


def questioning_of(lab: Lab) -> Questioning:
    runs = list(product(range(len(lab.counts)), repeat=min(lab.at_once, most_at_once(lab))))
    chances = shares(lab.counts)[np.array(runs)].prod(axis=1)
    expected = shares(lab.prediction or lab.counts)[np.array(runs)].prod(axis=1)
    tree = best_questions(expected.tolist())
    lengths = np.full(len(runs), math.inf)
    for run, depth in tree.leaves():
        lengths[run] = depth
    return Questioning(tree, runs, chances, lengths, bool(np.allclose(0.5**lengths, expected, rtol=1e-9, atol=0)))


def candidates(lab: Lab) -> list[int]:
    """Return the outcomes that the player must still reckon with."""
    weights = zip(lab.counts, lab.prediction or lab.counts, strict=True)
    return [i for i, (p, q) in enumerate(weights) if (p or q) and i not in lab.game.ruled_out]


def is_found(lab: Lab) -> bool:
    return len(candidates(lab)) <= 1


def next_question(lab: Lab) -> list[int]:
    """Return the outcomes to ask about: the player's choice, or else the tree's first question that tells anything."""
    left = candidates(lab)
    if lab.game.chosen is not None:
        return [outcome for outcome in left if outcome in lab.game.chosen]
    node = questioning_of(replace(lab, at_once=1)).tree
    while node.yes and node.no:
        asked = [outcome for outcome in left if outcome in node.yes.outcomes]
        if 0 < len(asked) < len(left):
            return asked
        node = node.yes if asked else node.no
    return left[:1]


def toggle_in_question(lab: Lab, outcome: int) -> Lab:
    chosen = set(next_question(lab)) ^ {outcome}
    return replace(lab, game=replace(lab.game, chosen=tuple(sorted(chosen))))


def can_ask(lab: Lab) -> bool:
    """Return whether the next question could be answered either way."""
    return 0 < len(next_question(lab)) < len(candidates(lab))


def ask(lab: Lab) -> Lab:
    """Ask the next question. Once the mark has been found, let the bag draw another instead."""
    game = lab.game
    if is_found(lab):
        return replace(lab, game=Game(rounds=game.rounds, total_asked=game.total_asked))
    if not can_ask(lab):
        return lab
    question, secret = next_question(lab), int(outcomes_drawn(lab, game.rounds % MAX_DRAWS + 1)[-1])
    said_yes = secret in question
    excluded = [outcome for outcome in candidates(lab) if (outcome in question) != said_yes]
    game = replace(game, ruled_out=(*game.ruled_out, *excluded), chosen=None, asked=game.asked + 1, said_yes=said_yes)
    if is_found(replace(lab, game=game)):
        game = replace(game, rounds=game.rounds + 1, total_asked=game.total_asked + game.asked)
    return replace(lab, game=game)
