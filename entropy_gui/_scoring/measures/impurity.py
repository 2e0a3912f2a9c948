"""Measure how mixed a bag of marks is.

Every function takes counts (or any weights) with the classes on the last axis, so one call scores many bags.
"""

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._scoring.arrays import Floats

TINY = 1e-300  # stands in for 0 under a logarithm or a fraction bar


def shares(counts: ArrayLike) -> Floats:
    """Return each class's share, p_k = n_k / n. An empty bag gives zeros."""
    weights = np.asarray(counts, dtype=np.float64)
    total = weights.sum(axis=-1, keepdims=True)
    return weights / np.where(total > 0, total, 1)


def surprise(p: ArrayLike) -> Floats:
    """Return the surprise h = −log₂ p, in bits. It is infinite for what cannot happen."""
    with np.errstate(divide="ignore"):
        return 0.0 - np.log2(np.asarray(p, dtype=np.float64))


def entropy_terms(p: Floats) -> Floats:
    """Return −p log₂ p, taking 0 · log 0 as 0."""
    return 0.0 - p * np.log2(np.where(p > 0, p, 1))


def entropy(counts: ArrayLike) -> Floats:
    """Return the entropy H = −Σ p_k log₂ p_k, which is the mean surprise in bits."""
    return np.asarray(entropy_terms(shares(counts)).sum(axis=-1))


def n_log_n(n: Floats) -> Floats:
    """Return n log₂ n. With it, the cost n · H = n log₂ n − Σ n_k log₂ n_k needs no division."""
    n = np.maximum(n, TINY)
    n *= np.log2(n)
    return n


def gini(counts: ArrayLike) -> Floats:
    """Return the Gini impurity G = 1 − Σ p_k², written as Σ p_k (1 − p_k) so that an empty bag gives 0."""
    p = shares(counts)
    return np.asarray((p * (1 - p)).sum(axis=-1))


def error_rate(counts: ArrayLike) -> Floats:
    """Return E = 1 − max p_k, the share that a guess of the most common class gets wrong. An empty bag gives 0."""
    p = shares(counts)
    return np.asarray(p.sum(axis=-1) - p.max(axis=-1, initial=0))


def cross_entropy(truth: ArrayLike, prediction: ArrayLike) -> float:
    """Return H(P, Q) = −Σ p_k log₂ q_k, the mean surprise of one who expects Q where P holds."""
    p, q = shares(truth), shares(prediction)
    return float((p[p > 0] * surprise(q[p > 0])).sum())


def divergence(truth: ArrayLike, prediction: ArrayLike) -> float:
    """Return KL(P‖Q) = H(P, Q) − H(P), the extra surprise that comes of expecting Q."""
    return max(0.0, cross_entropy(truth, prediction) - float(entropy(truth)))
