"""Measure the lab's bags under the chosen score. Each impurity is the mean of what one draw costs."""

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.lab.bags import unit_per_bit
from entropy_gui._sandbox.scores import SCORES, Score
from entropy_gui._sandbox.state import LabPage, Sandbox
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.impurity import shares, surprise

_TITLES = {
    "gain": N_("Entropy of the bag"),
    "gini": N_("Gini impurity of the bag"),
    "error": N_("Misclassification rate of the bag"),
}
_MEANINGS = {
    "gain": N_("Entropy is the mean surprise"),
    "gini": N_("Gini is the chance that two draws differ"),
    "error": N_("Error is the chance that the best guess fails"),
}


class LabImpurity(Frozen):
    key: str  # of SCORES: gain, gini or error
    nats: bool = False
    scale: float = 1.0  # from bits to the lab's unit

    @property
    def score(self) -> Score:
        return SCORES[self.key]

    @property
    def is_entropy(self) -> bool:
        return self.key == "gain"

    @property
    def title(self) -> str:
        return _(_TITLES[self.key])

    @property
    def meaning(self) -> str:
        return _(_MEANINGS[self.key])

    @property
    def unit(self) -> str:
        if not self.is_entropy:
            return ""
        return _("nats") if self.nats else _("bits")

    @property
    def log(self) -> str:
        return "ln" if self.nats else "log₂"

    @property
    def cost_name(self) -> str:
        return {"gain": f"−{self.log} p", "gini": "1 − p", "error": _("missed")}[self.key]

    def of(self, weights: ArrayLike) -> Floats:
        """Return the impurity of a bag, or of many with the classes on the last axis."""
        sums = np.asarray(weights, dtype=np.float64)
        return self.score.criterion(sums.shape[-1]).impurity(sums) * self.scale

    def costs(self, weights: ArrayLike) -> Floats:
        """Return what drawing each outcome costs: its surprise, the chance that the next differs, or a wrong guess."""
        p = shares(weights)
        if self.is_entropy:
            return surprise(p) * self.scale
        return 1 - p if self.key == "gini" else np.where(np.arange(len(p)) == p.argmax(), 0.0, 1.0)


def impurity_of(sandbox: Sandbox) -> LabImpurity:
    """Follow the chosen score on the page of the bag. The experiments are always about entropy."""
    lab = sandbox.lab
    if lab.page is LabPage.BAG and sandbox.score in ("gini", "error"):
        return LabImpurity(sandbox.score)
    if lab.page is LabPage.QUESTIONS:  # a yes or a no is one bit
        return LabImpurity("gain")
    return LabImpurity("gain", lab.nats, unit_per_bit(lab))
