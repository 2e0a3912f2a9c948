"""How often noise shows a finding, and how often a real effect is found: the figures of docs/chance.md.

python -m tests.benchmarks.chance [TABLES [WORD]]
"""

import sys

import numpy as np

from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.pairs import pairs_of
from tests.random_tables import NOISE

SIZES = 30, 200, 2_000, 20_000


def honesty(tables, word):
    print(f"Tables of noise with a feature that beats chance, of {tables} each with {SIZES} rows; pairs; blanks")
    for number, (name, make) in enumerate(NOISE.items()):
        if word not in name:
            continue
        found = np.zeros((len(SIZES), 3), dtype=int)
        for size, rows in enumerate(SIZES):
            for seed in range(tables):
                sandbox = make(np.random.default_rng([number, rows, seed]), rows)
                chances = chance_of(sandbox).values()
                beats, blanks = any(each.beats_chance for each in chances), any(each.telling_blanks for each in chances)
                found[size] += beats, bool(pairs_of(sandbox).found), blanks
        print(f"{name:40}", found[:, 0], f"{found[:, 0].mean() / tables:.1%}", *found.sum(axis=0)[1:], flush=True)


if __name__ == "__main__":
    honesty(int(sys.argv[1]) if sys.argv[1:] else 100, "".join(sys.argv[2:]))
