"""Say in words what the shakes show: whether a split is firm or a toss-up, and what a vote gains."""

import math
from dataclasses import dataclass, field

from entropy_gui._i18n import N_, _, ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.shaking.cuts import ENOUGH_TO_JUDGE, FEW, Firmness, ShakenCuts
from entropy_gui._sandbox.shaking.trees import ShakenTrees
from entropy_gui._sandbox.shaking.votes import ShakenPlane
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.trees.tree import Origin


@dataclass(frozen=True)
class ShakeWords:
    """Hold a headline, what was found, and notes on how to read the view."""

    title: str
    headline: str
    findings: list[str]
    notes: list[str] = field(default_factory=list)
    sample_note: str = ""  # says so if only a sample of the rows was resampled


def _firmness_name(firmness: Firmness) -> str:
    return {Firmness.FIRM: _("Firm"), Firmness.FAIR: _("Fairly firm"), Firmness.TOSS_UP: _("A toss-up")}[firmness]


def _method(bootstrap: Bootstrap) -> str:
    if bootstrap.draws_groups:
        return _("A shake draws whole groups of rows at random, with replacement: some twice, and some not at all.")
    return _(
        "A shake draws as many rows as there are, at random and with replacement: some twice, and some not at all."
    )


def _latest_shake(analysis: Analysis, shaken: ShakenCuts) -> list[str]:
    data, shake = analysis.data, shaken.stability.shakes[-1]
    if not shake.winners:
        return [_("No split gains anything on these rows.")]
    said = []
    if len(shake.scores) > 1:
        names = _(", ").join(_("“{name}”", name=data.name_of(feature)) for feature in shake.winners[:3])
        is_alone = len(shake.winners) == 1
        said.append(
            _("In this shake, the best feature is {name}.", name=names)
            if is_alone
            else _("In this shake, {names} tie for the best feature.", names=names)
        )
    if analysis.feature in shake.cuts:
        cut = analysis.cut_text(shake.cuts[analysis.feature])
        said.append(
            _("In this shake, the best cut on “{name}” is at {cut}.", name=data.name_of(analysis.feature), cut=cut)
        )
    return said


def _wins_sentence(data: Dataset, shaken: ShakenCuts, best: int) -> str:
    rivals = {feature: share for feature, share in shaken.wins.items() if feature != best and share > 0}
    name, share = data.name_of(best), percent(shaken.wins[best], 0)
    if not rivals:
        return _("“{name}” is the best feature in {share} of the shakes.", name=name, share=share)
    rival = max(rivals, key=rivals.__getitem__)
    if (tied := shaken.share_at_top(best, rival)) > 0.5:
        return _(
            "“{name}” and “{rival}” tie for the best feature in {share} of the shakes, so they share their wins.",
            name=name,
            rival=data.name_of(rival),
            share=percent(tied, 0),
        )
    return _(
        "“{name}” is the best feature in {share} of the shakes, and “{rival}” in {other}.",
        name=name,
        share=share,
        rival=data.name_of(rival),
        other=percent(rivals[rival], 0),
    )


def _band_sentence(data: Dataset, shaken: ShakenCuts, feature: int) -> str:
    band = shaken.band(feature)
    if band is None:
        return ""
    name, low, high = data.name_of(feature), data.cut_text(feature, band.low), data.cut_text(feature, band.high)
    if low == high:
        return _("In at least 9 shakes of 10, the best cut on “{name}” is at {cut}.", name=name, cut=low)
    if not band.share:
        said = N_("In 9 shakes of 10, the best cut on “{name}” lies between {low} and {high}, where there are no rows.")
        return _(said, name=name, low=low, high=high)
    return _(
        "In 9 shakes of 10, the best cut on “{name}” lies between {low} and {high}, a band with {share} of the rows.",
        name=name,
        low=low,
        high=high,
        share=percent(band.share, 0),
    )


def cuts_words(analysis: Analysis, shaken: ShakenCuts) -> ShakeWords:
    """Describe the latest of a few shakes, or judge the best split by many."""
    data, best, notes = analysis.data, shaken.best, [_method(shaken.bootstrap)]
    if shaken.count <= FEW:
        title = _("Rows left out of shake {n}", n=shaken.count)
        notes.append(_("Shake on to see whether the best split is firm or a toss-up."))
        return ShakeWords(title, percent(shaken.left_out_share, 0), _latest_shake(analysis, shaken), notes)
    title = _("The best split, after {n} shakes", n=shaken.count)
    if best is None:
        return ShakeWords(title, "–", [_("No split gains anything on these rows.")], notes)
    if best != analysis.feature:  # the verdict must not be taken for that of the cut in sight
        title = _("The best split, which is on “{name}”", name=data.name_of(best))
        notes.insert(0, _("This is after {n} shakes.", n=shaken.count))
    findings = [_wins_sentence(data, shaken, best)] if len(shaken.wins) > 1 or not shaken.band(best) else []
    findings += [_band_sentence(data, shaken, feature) for feature in dict.fromkeys([best, analysis.feature])]
    if shaken.firmness is None:
        notes.append(_("It takes {n} shakes to judge.", n=ENOUGH_TO_JUDGE))
        return ShakeWords(title, "…", findings, notes)
    if len(shaken.wins) > 1 and shaken.firmness < Firmness.of_wins(shaken.share_at_top(best)) == Firmness.FIRM:
        title = _("Where to cut “{name}”", name=data.name_of(best))
        findings.insert(0, _("The choice of “{name}” is firm, but its cut could move.", name=data.name_of(best)))
    elif shaken.firmness is Firmness.TOSS_UP:
        findings.append(_("Other rows like these could well give another split."))
    elif shaken.firmness is Firmness.FIRM:
        findings.append(_("Other rows like these would give much the same split."))
    return ShakeWords(title, _firmness_name(shaken.firmness), findings, notes)


def recurrence_line(data: Dataset, shaken: ShakenTrees) -> str:
    """Say in one line how often the root and each first split recur."""
    split = shaken.own.flat.nodes[0].split
    assert split is not None
    root = _(
        "The root “{name}” recurs in {share}", name=data.name_of(split.feature), share=percent(shaken.root_share, 0)
    )
    below = (
        _("“{name}” recurs below it in {share}", name=data.name_of(each.feature), share=percent(each.share, 0))
        for each in shaken.first_splits
    )
    return " · ".join([root, *below])


def trees_words(data: Dataset, shaken: ShakenTrees) -> ShakeWords:
    """Judge the root by how often it recurs, and say the same of each split just below it."""
    root, count = shaken.own.flat.nodes[0], len(shaken.trees)
    assert root.split is not None
    name, share = data.name_of(root.split.feature), percent(shaken.root_share, 0)
    findings = [_("The root asks about “{name}” in {share} of the trees.", name=name, share=share)]
    rivals = {each: part for each, part in shaken.root_shares.items() if each not in (None, root.split.feature)}
    if (rival := max(rivals, key=rivals.__getitem__, default=None)) is not None:
        findings[0] = _(
            "The root asks about “{name}” in {share} of the trees, and about “{rival}” in {other}.",
            name=name,
            share=share,
            rival=data.name_of(rival),
            other=percent(rivals[rival], 0),
        )
    if shaken.tied_feature is not None:
        tied = data.name_of(shaken.tied_feature)
        findings.append(_("On your rows “{rival}” ties with it, and a tie goes to the first column.", rival=tied))
    findings += [
        _(
            "Most rows with “{branch}” are asked about “{name}” next, in {share} of the trees with this root.",
            branch=data.branch_text(root.split, each.branch, named=True),
            name=data.name_of(each.feature),
            share=percent(each.share, 0),
        )
        for each in shaken.first_splits
    ]
    notes = [_("Each tree is grown on one shake, by the same rule as yours."), _method(shaken.bootstrap)]
    verdict = _firmness_name(Firmness.of_wins(shaken.root_share)) if count >= ENOUGH_TO_JUDGE else "…"
    if root.split.origin is Origin.HAND and root.is_from_right_size:
        verdict, findings[0] = "–", _("You made the root by hand, and Right size keeps it in every tree.")
    title = ngettext("The root's feature, in {n} tree", "The root's feature, in {n} trees", count)
    return ShakeWords(title, verdict, findings, notes)


def error_text(data: Dataset, error: float) -> str:
    """Write an out-of-bag error: a share of the rows, or an RMSE."""
    if math.isnan(error):
        return "–"
    return f"{float(f'{error:.4g}'):,.12g}" if data.measure else percent(error)


def error_name(data: Dataset) -> str:
    return _("Out-of-bag RMSE") if data.measure else _("Out-of-bag error")


def _baseline_sentence(data: Dataset, error: float) -> str:
    if data.measure:
        return _("Always predicting the mean has an error of {error}.", error=error_text(data, error))
    return _("Always predicting the most common class has an error of {error}.", error=error_text(data, error))


def plane_words(data: Dataset, shaken: ShakenPlane, trees: int, bagging: bool) -> ShakeWords:
    """Compare the vote of so many trees with a single tree, on the rows that they have not seen."""
    count = shaken.stop_for(trees)
    if data.measure:
        title = ngettext("Out-of-bag RMSE of {n} tree", "Out-of-bag RMSE of {n} trees", count)
    else:
        title = ngettext("Out-of-bag error of {n} tree", "Out-of-bag error of {n} trees", count)
    findings = [
        _("A single tree has an error of {error} on average.", error=error_text(data, shaken.errors.alone))
        if count > 1
        else "",
        _baseline_sentence(data, shaken.errors.baseline),
        _("Bagging: every node may cut either feature.")
        if bagging
        else _("Random forest: every node draws the feature that it cuts, so the trees differ more."),
    ]
    if (forests := max(shaken.votes) // count) > 1:
        findings.insert(0, _("This is the mean of {n} tries, since a single try can be lucky.", n=forests))
    elif count <= FEW:
        findings.insert(0, _("With so few trees the figure is rough: many rows have not been tested yet."))
    notes = [
        _("Each tree is grown deep on one shake, with these two features only."),
        _("A row is out of bag for the trees whose shake left it out. Only their vote on it counts for the error."),
        _("The colour is the mean of the trees' predictions.")
        if data.measure
        else _("The stronger the colour, the more the trees agree."),
    ]
    return ShakeWords(title, error_text(data, shaken.errors.together[count]), findings, notes)
