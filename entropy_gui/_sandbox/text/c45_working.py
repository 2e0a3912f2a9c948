"""Write out how C4.5 chose a node's split and how it pruned. Each of its rules is named where it decides something."""

from collections.abc import Iterable

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.c45_selection import c45_selection
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.analysis.tree_size import c45_grower
from entropy_gui._sandbox.data.formatting import figure, weight_text
from entropy_gui._sandbox.scores import FOR_CLASSES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.feature_working import FeatureWorking
from entropy_gui._sandbox.text.working import WorkingStep, working
from entropy_gui._scoring.c45.choosing import C45Choice, Offer, Refusal
from entropy_gui._scoring.c45.pruning import BoundDecision, Estimate, Verdict, book_bound, error_bound
from entropy_gui._scoring.trees.tree import Cuts, Node

_MAX_FEATURES = 10  # that are written out, or named in one sentence
_MAX_TERMS = 8


class C45Contest:
    """Compare the features at the current node by C4.5's rules."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox, node, grower = sandbox, node_data_of(sandbox), c45_grower(sandbox)
        selection = c45_selection(sandbox)
        assert selection is not None
        self._data, self._weight, self._minimum = node.data, node.weight, grower.scorer.minimum_size
        self._selection = selection
        self._valid = sorted((o for o in self._selection.offers if o.refusal is None), key=lambda o: -o.ratio)

    @property
    def chooses_as_made(self) -> bool:
        """Tell whether the rules still give what the tree has here. The table may have changed since."""
        winner = self._selection.winner if self._weight >= 2 * self._minimum else None
        return self._sandbox.node.split == (winner.split if winner else None)

    def _name(self, offer: Offer) -> str:
        if isinstance(offer.split, Cuts):
            return self._data.cut_name(offer.feature, offer.split.cuts[0])
        return self._data.name_of(offer.feature)

    def _candidate(self, offer: Offer) -> str:
        name, gain, ratio = self._name(offer), figure(offer.gain), figure(offer.ratio)
        if not (offer.price and offer.scored):
            return _("{feature} (gain {gain}, ratio {ratio})", feature=name, gain=gain, ratio=ratio)
        return _(
            "{feature} (gain {before}, less {price} for choosing among {n} cuts, leaves {gain}; ratio {ratio})",
            feature=name,
            before=figure(offer.scored.decrease),
            price=figure(offer.price),
            n=offer.cuts_allowed,
            gain=gain,
            ratio=ratio,
        )

    def scores(self) -> str:
        """List the gain and the ratio of each feature that may split the node."""
        return "\n".join([_("The candidates:"), *(f"• {self._candidate(o)}" for o in self._valid[:_MAX_FEATURES])])

    def workings(self) -> tuple[FeatureWorking, ...]:
        """Write out the arithmetic of the strongest features, and of any cut that cannot pay its price."""
        unpaid = [offer for offer in self._selection.offers if offer.refusal is Refusal.CANNOT_PAY]
        shown = sorted([*self._valid, *unpaid][:_MAX_FEATURES], key=lambda offer: offer.feature)
        return tuple(map(self._working, shown))

    def _working(self, offer: Offer) -> FeatureWorking:
        assert offer.scored is not None
        node = Node(drafts=(offer.split,)) if isinstance(offer.split, Cuts) else Node()
        root = self._sandbox.root.with_node(self._sandbox.path, node)
        tried = replace(self._sandbox, root=root, feature=offer.feature, selected=0, score=FOR_CLASSES)
        steps = [replace(step, final=False) for step in working(Analysis(tried))]
        if not offer.scored.left_out_weight:
            steps = steps[1:]  # the node's own entropy is known
        if offer.price:
            formula = f"{figure(offer.scored.decrease)} − log₂{offer.cuts_allowed} ÷ {weight_text(self._weight)}"
            steps.append(WorkingStep(_("Gain, less the price of choosing among the cuts"), formula, figure(offer.gain)))
        if offer.refusal:
            return FeatureWorking(_("{feature}: no gain is left", feature=self._name(offer)), "", tuple(steps))
        information = figure(offer.scored.split_information)
        caption = _("Gain ratio: gain ÷ split information")
        steps.append(WorkingStep(caption, f"{figure(offer.gain)} ÷ {information}", figure(offer.ratio), final=True))
        heading = _("{feature}: gain ratio {value}", feature=self._name(offer), value=figure(offer.ratio))
        return FeatureWorking(heading, "", tuple(steps))

    def _rule_applied(self, offer: Offer) -> list[str]:
        """Say which rule, if any, barred a feature or moved its cut."""
        name, minimum, said = self._data.name_of(offer.feature), weight_text(offer.minimum), []
        if offer.refusal is Refusal.SMALL_BRANCHES:
            said.append(_("{feature} is out: two branches must each hold {n} rows.", feature=name, n=minimum))
        if offer.refusal is Refusal.SMALL_SIDES:
            said.append(_("{feature} is out: no cut leaves {n} rows on each side.", feature=name, n=minimum))
        if offer.barred_cut is not None:
            cut = f"{name} ≤ {self._data.cut_text(offer.feature, offer.barred_cut)}"
            said.append(_("{cut} would gain more, but each side must hold {n} rows.", cut=cut, n=minimum))
        if offer.refusal is Refusal.CANNOT_PAY and not offer.price:
            said.append(_("{feature} is out: it gains nothing.", feature=self._name(offer)))
        elif offer.refusal is Refusal.CANNOT_PAY and offer.scored:
            said.append(
                _(
                    "{feature} is out: it gains {gain}, and choosing among {n} cuts costs {price}.",
                    feature=self._name(offer),
                    gain=figure(offer.scored.decrease),
                    n=offer.cuts_allowed,
                    price=figure(offer.price),
                )
            )
        if offer.has_many_values:
            said.append(_("{feature} has so many values that its gain is left out of the average.", feature=name))
        return said

    def conclusion(self) -> list[str]:
        """Say which feature wins or why none does, and what each rule decided."""
        if self._weight < 2 * self._minimum:
            return [_("C4.5 splits no node of fewer than {n} rows.", n=weight_text(2 * self._minimum))]
        selection = self._selection
        said = [sentence for offer in selection.offers for sentence in self._rule_applied(offer)][:_MAX_FEATURES]
        if (winner := selection.winner) is None:
            return [*said, _("No feature is left that gains anything, so C4.5 stops here.")]
        average = figure(selection.average_gain)
        for offer in self._valid:
            if offer.ratio > winner.ratio and selection.is_below_average(offer):
                sentence = _(
                    "{feature} has a higher ratio, but its gain is below the average of {average}.",
                    feature=self._name(offer),
                    average=average,
                )
                said.append(sentence)
        choice = _(
            "{feature} has the best ratio among the features of at least average gain ({average}).",
            feature=self._name(winner),
            average=average,
        )
        return [choice, *said]


def offer_remark(selection: C45Choice, offer: Offer, plain_ratio: float) -> str:
    """Say in a few words why C4.5 does not go by a feature's plain gain ratio, or return nothing if it does."""
    if offer.refusal is Refusal.ONE_VALUE:
        return ""
    if offer.refusal:
        return _("C4.5 rules it out")
    if offer.gain > 0 and selection.is_below_average(offer):
        return _("C4.5: gain below average")
    return "" if figure(offer.ratio) == figure(plain_ratio) else _("C4.5 counts {ratio}", ratio=figure(offer.ratio))


def _sum_of(terms: Iterable[str]) -> str:
    """Join terms with plus signs, so that a line breaks only between two of them."""
    return " + ".join(term.replace(" ", "\N{NO-BREAK SPACE}") for term in terms)


def _estimate_text(estimate: Estimate) -> str:
    """Write the expected errors, then Σ rows × bound that gives them, and then the same by the books' bound."""
    total = float(estimate.rows.sum())
    result = _(
        "a rate of {rate}, or {errors} expected errors",
        errors=f"{estimate.expected_errors:.2f}",
        rate=f"{estimate.expected_errors / total:.3f}",
    )
    lines, in_books = [result], f"{estimate.book_rate:.3f}"
    leaves = list(zip(estimate.rows.tolist(), estimate.errors.tolist(), strict=True))
    if len(leaves) <= _MAX_TERMS:
        terms = _sum_of(f"{weight_text(n)} × U({weight_text(errors)}, {weight_text(n)})" for n, errors in leaves)
        values = _sum_of(f"{weight_text(n)} × {error_bound(errors, n):.3f}" for n, errors in leaves)
        lines.append(f"= {terms} = {values}")
    if 1 < len(leaves) <= _MAX_TERMS:
        values = _sum_of(f"{weight_text(n)} × {book_bound(errors, n):.3f}" for n, errors in leaves)
        in_books = f"({values}) ÷ {weight_text(total)} = {in_books}"
    return "\n".join([*lines, _("The books' rate: {rate}", rate=in_books)])


def bounds_text(decision: BoundDecision) -> str:
    """Give the expected errors of each choice, in a paragraph each."""
    leaves, estimate = len(decision.subtree.rows), _estimate_text(decision.subtree)
    choices = [
        _("As a leaf: {estimate}", estimate=_estimate_text(decision.leaf)),
        ngettext("With its {n} leaf: {estimate}", "With its {n} leaves: {estimate}", leaves, estimate=estimate),
    ]
    if decision.raised:
        choices.append(_("With its largest branch in its place: {estimate}", estimate=_estimate_text(decision.raised)))
    return "\n\n".join(choices)


def verdict_text(decision: BoundDecision) -> str:
    return {
        Verdict.COLLAPSE: _("The split gets no more training rows right than a leaf does, so it goes in any case."),
        Verdict.LEAF: _("A leaf is expected to do as well, to within 0.1 errors: the split goes."),
        Verdict.RAISE: _("The largest branch is expected to do as well on all these rows: it takes the node's place."),
        Verdict.KEEP: _("The split is expected to make fewer errors: it stays."),
    }[decision.verdict]
