"""Time Right size beside one LightGBM tree of depth 8 with five folds, on a table that is already in memory."""

import time
from pathlib import Path

import numpy as np

from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits.pruning_edits import right_size
from tests.benchmarks import peers
from tests.benchmarks.tables import SHAPES


def timed(work):
    """Return the seconds by the clock and of the processor, which other programs do not add to, and the result."""
    start = np.array([time.perf_counter(), time.process_time()])
    result = work()
    return [time.perf_counter(), time.process_time()] - start, result


def measure(path: Path):
    shape = SHAPES[path.stem]
    if not shape.with_peer:
        return
    sandbox = set_up(Request(Source(str(path)), **shape.options)).sandbox
    data, ours, theirs = peers.matrix(path), [], []
    for _turn in range(9 if shape.rows < 10**5 else 3):
        seconds, leaves = timed(lambda: len(tree_stats_of(right_size(replace(sandbox, cache=Cache()))[0]).leaves))
        ours.append(seconds)
        theirs.append(timed(lambda: peers.cross_validated_lightgbm_tree(*data))[0])
    (clock, processor), (their_clock, their_processor) = np.min(ours, axis=0), np.min(theirs, axis=0)
    print(
        f"  Right size: {clock:.3f} s for {leaves} leaves, LightGBM {their_clock:.3f} s, {their_clock / clock:.2f}×"
        f" (processor {processor:.3f} s and {their_processor:.3f} s)"
    )
