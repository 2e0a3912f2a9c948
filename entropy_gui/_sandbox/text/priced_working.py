"""Write out why Right size chose a node's split: each feature's evidence, less the price of its search."""

import math

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_size import priced_features
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.scores import FOR_CLASSES
from entropy_gui._sandbox.text.feature_working import FeatureWorking
from entropy_gui._sandbox.text.working import WorkingStep, working
from entropy_gui._scoring.trees.pricing import MAX_CUTS, PRICE_PER_VALUE
from entropy_gui._scoring.trees.right_size import PricedFeature

_MAX_FEATURES = 10
_DIGITS = 2


class PricedContest:
    def __init__(self, made: Analysis) -> None:
        """Compare the features at the node of this split. Right size scores classes by information gain."""
        self._made = made if made.data.measure else Analysis(replace(made.sandbox, score=FOR_CLASSES))
        self._rivals = priced_features(made.sandbox)
        self._own = next((each for each in self._rivals if each.feature == made.feature), None)

    def scores(self) -> str:
        """List the strongest features in one line."""
        name_of = self._made.data.name_of
        figures = [f"{name_of(each.feature)} ({_difference(each)})" for each in self._rivals[:_MAX_FEATURES]]
        return _("By evidence less price: {figures}.", figures=_("; ").join(figures)) if figures else ""

    def working(self) -> FeatureWorking:
        """Write out the score of the split that was made, and from it the evidence and the price."""
        made, own = self._made, self._own
        steps = working(made)
        if own and self._is_winner():
            gain = made.data.figure(made.scored.decrease)
            if made.data.measure:
                variance = made.data.figure(float(made.node_data.criterion.impurity(made.node_data.sums)))
                caption = _("Evidence: cases × fall in variance ÷ (2 × variance)")
                formula = f"{own.cases:.6g} × {gain} ÷ (2 × {variance})"
            else:
                caption, formula = _("Evidence: cases × gain × ln 2"), f"{own.cases:.6g} × {gain} × ln 2"
            steps += [WorkingStep(caption, formula, figure(own.evidence, _DIGITS)), self._price_step(own)]
        return FeatureWorking(made.block_text(0, named=True), "", tuple(steps))

    def _price_step(self, own: PricedFeature) -> WorkingStep:
        if self._made.arrangement:
            caption, values = _("Price of choosing how to group the values"), max(len(self._made.arrangement.codes), 2)
            return WorkingStep(caption, f"{PRICE_PER_VALUE} × ({values} − 2)", figure(own.price, _DIGITS))
        caption = _("Price of choosing among the cuts, of which {most} count at most", most=MAX_CUTS)
        return WorkingStep(caption, f"ln {math.exp(own.price):.4g}", figure(own.price, _DIGITS))

    def _is_winner(self) -> bool:
        """Tell whether the split that was made is the one that the comparison gives."""
        if self._own is None:
            return False
        best, scored = self._rivals[0], self._made.scored
        leads = math.isclose(self._own.evidence - self._own.price, best.evidence - best.price, abs_tol=1e-6)
        return leads and math.isclose(scored.decrease, self._own.score, rel_tol=1e-6, abs_tol=scored.tie)

    def conclusion(self) -> list[str]:
        reason = _(
            "The best of many splits gains something by luck, so Right size charges each feature for its search."
        )
        name = self._made.column.name
        if self._is_winner():
            return [reason, _("{feature} has the most evidence left, and is split in two.", feature=name)]
        return [
            reason,
            _(
                "This split on {feature} does not lead by itself. It was chosen together with the splits below it, or"
                " before the table or the settings changed.",
                feature=name,
            ),
        ]


def _difference(priced: PricedFeature) -> str:
    evidence, price, left = (
        figure(each, _DIGITS) for each in (priced.evidence, priced.price, priced.evidence - priced.price)
    )
    return f"{evidence} − {price} = {left}"
