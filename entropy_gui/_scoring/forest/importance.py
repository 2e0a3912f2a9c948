"""Measure how much a forest relies on each feature, by shuffling that feature among out-of-bag cases.

Each tree predicts the cases that it has not seen, and then again with one feature's values shuffled among them. The
rise in squared error (for classes, in the Brier score) is that feature's *permutation importance* (Breiman, 2001).

Adding up the gains of a feature's splits would be quicker, but a column of many values gains much by luck alone. Such
splits do nothing for unseen cases, so shuffling that column costs nothing here.
"""

from collections.abc import Mapping

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, add_up
from entropy_gui._scoring.forest.forest import Forest
from entropy_gui._scoring.forest.members import Cells, Trips, in_batches
from entropy_gui._scoring.progress import Progress, part_of, unwatched

_SHUFFLING = 2  # which of a resample's random streams is used
_CLEARLY = 3.0  # standard errors


class Importance(Frozen):
    share: float  # of the loss that all the features add, each shuffled in turn
    is_clear: bool  # it adds more than luck would


def importances(forest: Forest, count: int, progress: Progress = unwatched) -> Mapping[int, Importance]:
    """Return the importance of each feature to the first trees. A feature whose shuffling does no harm gets 0."""
    bootstrap, cells, loss = forest.bootstrap, forest.cells, forest.criterion.loss
    outcomes, weights = forest.examiner.outcomes.take(bootstrap.cases.rows), bootstrap.cases.each_weight
    added = np.zeros((len(cells.features), bootstrap.unit_count))
    if not len(bootstrap.cases):
        return dict.fromkeys(cells.features, Importance(0.0, is_clear=False))
    done = 0
    for members in in_batches(forest.first(count, part_of(progress, 0, 0.75)), len(bootstrap.cases) // 3):
        progress(0.75 + 0.25 * done / count)
        numbers = range(done, done + len(members))
        unseen = [bootstrap.resample(number).out_of_bag for number in numbers]
        donors = [bootstrap.random(k, _SHUFFLING).permutation(each) for k, each in zip(numbers, unseen, strict=True)]
        trips = Trips.of(members, unseen)
        detours = _detours(trips, np.concatenate(donors), cells)
        cases, predictions = trips.rows.take(detours.trips), trips.grove.predictions
        before = loss(trips.predictions(cells), outcomes.take(trips.rows)).take(detours.trips)
        rise = (loss(predictions.take(detours.ends, axis=0), outcomes.take(cases)) - before) * weights.take(cases)
        places = np.searchsorted(cells.features, detours.features) * added.shape[1] + bootstrap.units.take(cases)
        added += add_up(places, rise, added.size).reshape(added.shape)
        done += len(members)
    totals = added.sum(axis=1).clip(0)
    errors = np.sqrt(((added - totals[:, None] / max(added.shape[1], 1)) ** 2).sum(axis=1))
    return {
        feature: Importance(float(total / (totals.sum() or 1)), bool(total > _CLEARLY * error))
        for feature, total, error in zip(cells.features, totals, errors, strict=True)
    }


class _Detours(Frozen, eq=False):
    """A detour is a trip that goes another way when one feature is shuffled."""

    trips: Indices
    features: Indices
    ends: Indices


def _detours(trips: Trips, donors: Indices, cells: Cells) -> _Detours:
    """Find where each trip would end if it took one feature's value from its donor, for every feature.

    Most features change nothing for most trips. So a trip goes its own way once, and a detour is only followed from the
    first node at which the donor's value would take another branch.
    """
    grove, places = trips.grove, np.searchsorted(cells.features, np.arange(max(cells.features, default=0) + 1))
    has_left = np.zeros((len(donors), max(len(cells.features), 1)), dtype=bool)
    moving, nodes = np.arange(len(donors)), trips.roots
    found = [np.empty((3, 0), dtype=np.intp)]
    while len(moving):
        asked = grove.questions.features.take(nodes)
        own = grove.step(nodes, cells.values(trips.rows.take(moving), asked))
        other = grove.step(nodes, cells.values(donors.take(moving), asked))
        leaving = np.flatnonzero((own != other) & ~has_left[moving, places.take(asked)])
        has_left[moving[leaving], places.take(asked[leaving])] = True
        found.append(np.array([moving[leaving], asked[leaving], other[leaving]]))
        going_on = np.flatnonzero(own != nodes)
        moving, nodes = moving.take(going_on), own.take(going_on)

    which, shuffled, starts = np.concatenate(found, axis=1)
    own_rows, donor_rows = trips.rows.take(which), donors.take(which)

    def answers(detours: Indices, asked: Indices) -> Floats:
        is_shuffled = asked == shuffled.take(detours)
        return cells.values(np.where(is_shuffled, donor_rows.take(detours), own_rows.take(detours)), asked)

    return _Detours(which, shuffled, grove.ends(starts, answers))
