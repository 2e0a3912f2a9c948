"""Scoring and growing on a table that is already in memory, beside scikit-learn."""

import resource
import time
from pathlib import Path

from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.pairs import pairs_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits.tree_edits import grow
from tests.benchmarks import peers
from tests.benchmarks.tables import SHAPES


def quickest(work, seconds=3, most=25):
    """Runs are repeated for about that long."""
    times = []
    while len(times) < most and (sum(times) < seconds or not times):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def findings_times(sandbox):
    """What the p-values add to the ranking, and the pairs to both: the quickest of three runs."""
    runs = []
    for _run in range(3):
        fresh, ends = replace(sandbox, cache=Cache()), []
        for step in (ranking_of, chance_of, pairs_of):
            step(fresh)
            ends.append(time.perf_counter())
        runs.append((ends[1] - ends[0], ends[2] - ends[1]))
    return map(min, zip(*runs, strict=True))


def measure(path: Path):
    shape = SHAPES[path.stem]
    start = time.perf_counter()
    sandbox = set_up(Request(Source(str(path)), **shape.options)).sandbox
    ranking_of(sandbox)
    to_ranking = time.perf_counter() - start

    def afresh():
        return replace(sandbox, cache=Cache())

    ranking_time, ranking = quickest(lambda: ranking_of(afresh()))
    growing_time, (grown, _note) = quickest(lambda: grow(afresh(), shape.depth))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    for score in [sandbox.score, *["gini"] * bool(shape.classes)]:
        chance, pairs = findings_times(replace(sandbox, score=score))
        print(f"  {score}: p-values {chance:.3f} s, {chance / to_ranking:.0%} of CSV to ranking; pairs {pairs:.2f} s")
    if not shape.with_peer:
        print(f"  best cuts: {ranking_time:.3f} s; depth {shape.depth}: {growing_time:.2f} s")
        return
    data = peers.matrix(path)
    theirs, stump = quickest(lambda: peers.tree(*data, 1))
    gains = f"best score {ranking[0].value:.9f} and {stump.tree_.compute_feature_importances(False).max():.9f}"
    print(f"  best cuts: {ranking_time:.3f} s, stump {theirs:.2f} s, {theirs / ranking_time:.1f}× ({gains})")
    theirs, tree = quickest(lambda: peers.tree(*data, shape.depth))
    for _turn in range(3 * (theirs < 1)):  # in turn, since so short a time follows the state of the machine
        growing_time = min(growing_time, quickest(lambda: grow(afresh(), shape.depth))[0])
        theirs = min(theirs, quickest(lambda: peers.tree(*data, shape.depth))[0])
    sizes = f"{len(tree_stats_of(grown).leaves)} and {tree.get_n_leaves()} leaves; peak {peak:.0f} MB"
    times = f"{growing_time:.3f} s, scikit-learn {theirs:.3f} s, {theirs / growing_time:.1f}×"
    print(f"  depth {shape.depth}: {times} ({sizes})")
