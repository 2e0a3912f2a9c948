"""How often noise shows a finding, and how often a real effect is found: the figures of docs/methods.md.

python -m tests.benchmarks.chance honesty|wide|power [TABLES]
"""

import sys

import numpy as np

from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.pairs import pairs_of
from tests.random_tables import NOISE, noise_features, table_of

SIZES = 30, 200, 2_000, 20_000


def findings(sandbox):
    chances = chance_of(sandbox).values()
    beats, blanks = any(each.beats_chance for each in chances), any(each.telling_blanks for each in chances)
    return beats, bool(pairs_of(sandbox).found), blanks


def honesty(tables):
    print(f"Of {tables} tables of noise each with {SIZES} rows, those with a feature that beats chance; pairs; blanks")
    for number, (name, make) in enumerate(NOISE.items()):
        seeds = [[[number, rows, seed] for seed in range(tables)] for rows in SIZES]
        found = np.array([[findings(make(np.random.default_rng(each), each[1])) for each in own] for own in seeds])
        by_size = found.sum(axis=1)
        print(f"{name:40}", by_size[:, 0], f"{found[..., 0].mean():.1%}", *by_size.sum(axis=0)[1:], flush=True)


def wide(tables):
    print(f"Of {tables} tables of noise with 200 rows and 200 features: a feature that beats chance, a pair, blanks")
    for score in ("gain", "gini", "variance"):
        found = []
        for random in map(np.random.default_rng, range(tables)):
            features = [feature for _ in range(25) for feature in noise_features(random, 200)]
            target = random.lognormal(0, 2, 200) if score == "variance" else (random.random(200) < 0.1).astype(int)
            found.append(findings(table_of(features, target, score=score)))
        print(f"{score:40}", *np.sum(found, axis=0), flush=True)


def _chance_of_event(low, high):
    return lambda random, a, b: (random.random(len(a)) < np.where(a > 0.5, high, low)).astype(int)


EFFECTS = {
    "40% against 60%": _chance_of_event(0.4, 0.6),
    "1% against 5%": _chance_of_event(0.01, 0.05),
    "means half a deviation apart": lambda random, a, b: random.normal(size=len(a)) + (a > 0.5) / 2,
    "XOR, 30% against 70%": lambda random, a, b: ((a > 0.5) ^ (b > 0.5) ^ (random.random(len(a)) < 0.3)).astype(int),
}


def power(tables):
    sizes = 200, 500, 2_000
    print(f"Of {tables} tables each with {sizes} rows and 10 features, those where the effect is found")
    for name, effect in EFFECTS.items():
        found = np.zeros(len(sizes), dtype=int)
        for size, rows in enumerate(sizes):
            for random in map(np.random.default_rng, range(tables)):
                a, b = random.random((2, rows))
                sandbox = table_of([a, b, *noise_features(random, rows)], effect(random, a, b))
                if name.startswith("XOR"):
                    found[size] += any(set(pair.features) == {0, 1} for pair in pairs_of(sandbox).found)
                else:
                    found[size] += chance_of(sandbox)[0].beats_chance
        print(f"{name:40}", found, flush=True)


if __name__ == "__main__":
    {"honesty": honesty, "wide": wide, "power": power}[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else 50)
