"""Time a forest of 100 trees beside scikit-learn's: python -m tests.benchmarks.forest FILE TARGET."""

import sys
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.analysis.shakes import bootstrap_of, forest_on, searched_columns
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._scoring.forest.importance import importances

TREES, RUNS = 100, 5


def telecom_table(folder, rows=7043):
    """Write a table like a telephone company's: 3 numbers, 16 columns of 2 to 4 categories, and a noisy target."""
    random = np.random.default_rng(0)
    sizes = [2] * 6 + [3] * 9 + [4]
    codes = {f"option {i}": random.integers(size, size=rows) for i, size in enumerate(sizes)}
    months, fee = random.integers(73, size=rows), random.uniform(18, 119, rows).round(2)
    total = np.where(months > 0, (months * fee * random.normal(1, 0.03, rows)).round(2), np.nan)
    log_odds = fee / 50 - months / 25 - codes["option 6"] + 0.6 * codes["option 0"] - 0.3 * codes["option 7"] - 0.3
    target = np.where(random.logistic(size=rows) < log_odds, "yes", "no")
    columns = {name: np.array(list("abcd"))[each] for name, each in codes.items()}
    path = folder / "telecom.csv"
    pd.DataFrame(columns | {"months": months, "fee": fee, "total": total, "target": target}).to_csv(path, index=False)
    return path


def seconds(action):
    """Return the time by the clock, and that of the processor, which other programs do not add to."""
    start = np.array([time.perf_counter(), time.process_time()])
    action()
    return [time.perf_counter(), time.process_time()] - start


def measure(path, target="target"):
    """Give scikit-learn the categories as codes, which is quicker for it than a column for each value."""
    sandbox = set_up(Request(target=target).with_file(str(path))).sandbox
    data = dataset_of(sandbox)
    matrix = np.array(list(searched_columns(data).values()), dtype=np.float32).T

    def ours():
        forest = forest_on(data, bootstrap_of(sandbox, data.training), searched_columns(data))
        forest.first(TREES)
        return forest

    def theirs(**options):
        return RandomForestClassifier(TREES, n_jobs=2, random_state=0, **options).fit(matrix, data.outcomes)

    own, peer = np.median([(seconds(ours), seconds(theirs)) for _run in range(RUNS)], axis=0)
    print(f"forest of {TREES} trees: {own[0]:.2f} s (processor {own[1]:.2f} s)")
    print(f"  scikit-learn: {peer[0]:.2f} s (processor {peer[1]:.2f} s); ours takes {own[0] / peer[0]:.2f}× of that")
    forest, other = ours(), theirs(oob_score=True)
    figures, auc = forest.out_of_bag(TREES).figures, roc_auc_score(data.outcomes, other.oob_decision_function_[:, 1])
    print(f"  out of bag: {figures.value:.1%}, AUC {figures.gains.auc:.3f}; theirs {other.oob_score_:.1%}, {auc:.3f}")
    print("  importances: {:.2f} s (processor {:.2f} s)".format(*seconds(lambda: importances(forest, TREES))))


if __name__ == "__main__":
    measure(*sys.argv[1:])
