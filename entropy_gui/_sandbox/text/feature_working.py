"""Write out the arithmetic by which the features compete for one node."""

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import N_, _, ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.working import WorkingStep, working
from entropy_gui._scoring.measures.scorer import Scored
from entropy_gui._scoring.one_feature.groups import CategoryCounts
from entropy_gui._scoring.search.ranking import FeatureScore
from entropy_gui._scoring.trees.tree import Node

_MAX_FEATURES = 10  # whose arithmetic is written out
_MAX_CANDIDATES = 20  # that are listed
_MAX_BLOCKS = 12


class FeatureWorking(Frozen):
    heading: str  # the feature, its split and its figure
    candidates: str  # the other splits that were tried, if there is a choice
    steps: tuple[WorkingStep, ...]


class WorkedContest:
    """A contest compares the current node's features, each at its best split, by the figure that books print."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._bare = replace(sandbox, root=sandbox.root.with_node(sandbox.path, Node()), unpruned=None, hidden=False)
        self._score, self.data = SCORES[sandbox.score], Analysis(self._bare).data
        self.ranking = ranking_of(sandbox)
        self.rivals = [score for score in self.ranking if len(score.scored.parts) > 1 and not score.identifier]
        self.written = sorted(self.rivals[:_MAX_FEATURES], key=lambda each: each.feature)
        # An index over the rows that have a value cannot be set against one over other rows.
        self.by_index = bool(self._score.index) and all(_is_whole(score.scored) for score in self.rivals)
        self.measure = _(self._score.index if self.by_index else self._score.term)

    @property
    def winners(self) -> list[FeatureScore]:
        """Return the best feature and those that tie with it, in column order."""
        return [each for each in self.rivals if self.rivals[0].value - each.value <= each.scored.tie]

    def figure(self, scored: Scored) -> str:
        if not self.by_index:
            return self.data.figure(scored.value)
        return self.data.figure(scored.after * (float(scored.sizes.sum()) if self._score.measured else 1))

    def split_name(self, score: FeatureScore) -> str:
        name = self.data.name_of(score.feature)
        if score.cut is not None:
            return self.data.cut_name(score.feature, score.cut)
        analysis = self._analysis(score)
        if (groups := analysis.arrangement) is None or not len(groups.codes) > analysis.block_count == 2:
            return name
        return analysis.block_text(int(np.diff(groups.starts).argmin()), named=True)

    def _analysis(self, score: FeatureScore) -> Analysis:
        return Analysis(replace(self._bare, feature=score.feature, selected=0))

    def working(self, score: FeatureScore) -> FeatureWorking:
        analysis = self._analysis(score)
        steps = working(analysis, _MAX_BLOCKS)[_is_whole(analysis.scored) :]  # the node's own impurity is known
        if self.by_index:
            last = len(steps) - (3 if self._score.measured else 2)
            steps = [*steps[:last], replace(steps[last], final=True)]
        heading = _(
            "{feature}: {measure} {value}",
            feature=self.split_name(score),
            measure=self.measure,
            value=self.figure(score.scored),
        )
        return FeatureWorking(heading, self._candidates(analysis), tuple(steps))

    def _candidates(self, analysis: Analysis) -> str:
        profile, scorer = analysis.profile, analysis.scorer
        if isinstance(profile, CategoryCounts):
            if not scorer.two_way or not 2 < len(profile.codes) <= _MAX_CANDIDATES:
                return ""
            every = profile.sums.sum(axis=0)
            tried = {
                analysis.column.labels[code]: np.array([sums, scorer.criterion.difference(every, sums)])
                for code, sums in zip(profile.codes.tolist(), profile.sums, strict=True)
            }
            lead = N_("Each value against the rest: {figures}.")
        elif (count := len(profile.distinct) - 1) > _MAX_CANDIDATES:
            return _("The best of {n} cuts, one between each two neighbouring values.", n=count)
        else:
            cuts = profile.cuts_in(profile.gaps(boundaries_only=False)).tolist()
            tried = {analysis.cut_text(cut): profile.blocks([cut]) for cut in cuts}
            lead = N_("Each cut in turn: {figures}.")
        figures = [f"{name} → {self.figure(scorer.score(blocks, profile.blank))}" for name, blocks in tried.items()]
        return _(lead, figures=_("; ").join(figures)) if len(figures) > 1 else ""

    def left_out(self) -> str:
        """Say how many weaker features are not written out, if any."""
        more = len(self.rivals) - len(self.written)
        said = ngettext("{n} weaker feature is left out here.", "{n} weaker features are left out here.", more)
        return said if more else ""

    def choice(self) -> str:
        """Say which feature wins, and why."""
        first, *others = self.winners
        about = {"feature": self.split_name(first), "measure": self.measure, "value": self.figure(first.scored)}
        if len(self.rivals) == 1:
            return _("{feature} is the only feature that can split these rows: {measure} {value}.", **about)
        if others:
            names = _(", ").join(map(self.split_name, self.winners))
            return _(
                "{features} tie: {measure} {value}. The first column, {feature}, is taken.", features=names, **about
            )
        if self.by_index:
            return _("The smallest wins, and that is {feature}: {measure} {value}.", **about)
        return _("The largest wins, and that is {feature}: {measure} {value}.", **about)


def _is_whole(scored: Scored) -> bool:
    """Tell whether every row of the node is scored."""
    return not scored.left_out_weight
