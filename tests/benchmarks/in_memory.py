"""Scoring a table that is already in memory, beside scikit-learn."""

import time
from pathlib import Path

from entropy_gui._files.opening import open_source
from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits.tree_edits import grow
from tests.benchmarks import peers


def quickest(work, runs):
    times = []
    for _run in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def measure(path: Path, with_peer: bool):
    sandbox, _view = open_source(Source(str(path)))

    def dataset():
        return Dataset(sandbox.table, sandbox.edits, sandbox.target, sandbox.holdout)

    def rank():
        data = dataset()
        return NodeData(data, data.training).ranking(sandbox.score)

    seconds, ranking = quickest(rank, 5)
    if not with_peer:
        print(f"  best cuts: {seconds:.3f} s")
        return
    features, labels = peers.matrix(path)
    theirs, stump = quickest(lambda: peers.tree(features, labels, 1), 3)
    gains = f"best gain {ranking[0].gain:.9f} and {stump.tree_.compute_feature_importances(False).max():.9f}"
    print(f"  best cuts: {seconds:.3f} s, stump {theirs:.2f} s, {theirs / seconds:.1f}× ({gains})")
    seconds, grown = quickest(lambda: grow(sandbox, 5), 3)
    theirs, tree = quickest(lambda: peers.tree(features, labels, 5), 1)
    shares = f"accuracy {tree_stats_of(grown).training.accuracy:.6f} and {tree.score(features, labels):.6f}"
    print(f"  depth 5: {seconds:.2f} s, scikit-learn {theirs:.1f} s, {theirs / seconds:.1f}× ({shares})")
