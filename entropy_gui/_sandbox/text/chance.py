"""Put chance, leaks, informative blanks and pairs into words."""

from collections.abc import Iterable

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.chance import Chance, chance_of, shows_chance
from entropy_gui._sandbox.analysis.node_data import node_data_of, ranking_of
from entropy_gui._sandbox.analysis.pairs import Pair, Pairs
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.phrases import remark_on
from entropy_gui._scoring.chance.verdicts import ALPHA
from entropy_gui._scoring.pairs.screening import MAX_FEATURES, MAX_PAIRS
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.search.ranking import FeatureScore

_MANY_VALUES = 6
_SMALLEST_SHOWN = 0.001


def p_text(p_value: float, beats_chance: bool = True) -> str:
    """Format a p-value.

    A very small one is only roughly known, so its digits are given only where they explain why it was not small enough.
    """
    if p_value < _SMALLEST_SHOWN and beats_chance:
        return f"p < {_SMALLEST_SHOWN}"
    return f"p = {p_value:.2f}" if p_value >= 0.1 else f"p = {_two_digits(p_value)}"


def _two_digits(value: float) -> str:
    return f"{float(f'{value:.2g}'):.8f}".rstrip("0")


def many_values(score: FeatureScore) -> int:
    """Return the number of a feature's blocks if they are so many that they raise its score by chance, or else 0."""
    return len(score.scored.blocks) if len(score.scored.blocks) >= _MANY_VALUES else 0


def chance_remark(score: FeatureScore) -> str:
    """Return the remark on a feature that does not beat chance."""
    count = many_values(score)
    return (
        ngettext("{n} value: could be chance", "{n} values: could be chance", count) if count else _("could be chance")
    )


def ranking_remarks(sandbox: Sandbox, view: View, progress: Progress = unwatched) -> dict[int, str]:
    """Return each feature's remarks for a ranking in plain text."""
    node = node_data_of(sandbox)
    is_judged = shows_chance(sandbox, view)
    # A short table of counts is studied, without verdicts on chance, yet it has cases enough to show a leak.
    may_leak = node.data.counted and not (sandbox.table.built_in or sandbox.hidden)
    chances = chance_of(sandbox, progress) if is_judged or may_leak else {}
    remarks = {}
    for score in ranking_of(sandbox, progress):
        said = [remark_on(score, node.size)]
        if (chance := chances.get(score.feature)) and not score.identifier:
            if is_judged and node.is_mixed and score.separates and not chance.beats_chance:
                said.append(f"{chance_remark(score)} ({p_text(chance.p_value, beats_chance=False)})")
            if chance.leak:
                said.append(_("possible leak"))
            if is_judged and chance.telling_blanks:
                said.append(_("blanks matter"))
        remarks[score.feature] = " · ".join(filter(None, said))
    return remarks


def rates_warning(chance: Chance) -> str:
    """Warn that a feature's rates could be chance, since its best cut may well look convincing."""
    if chance.telling_blanks:
        return _("The blanks differ; the rest could be chance.")
    return _("These differences could be chance ({p}).", p=p_text(chance.p_value, beats_chance=False))


def chance_sentences(score: FeatureScore, chance: Chance) -> list[str]:
    """Explain why a feature does or does not beat chance."""
    if score.identifier or not (score.separates or score.value):
        return []
    p = p_text(chance.p_value, chance.beats_chance)
    if chance.beats_chance:
        return [_("Beats chance: with the target shuffled, it rarely scores this high ({p}).", p=p)]
    share = f"{max(round(100 * chance.p_value), 1)}%"
    said = [
        _("Could be chance: with the target shuffled, it scores this high {share} of the time ({p}).", share=share, p=p)
    ]
    if chance.p_value <= ALPHA:
        said = [
            _(
                "Could be chance: among this many features, noise often does as well. It has {p}, and would need "
                "{needed} or less.",
                p=p,
                needed=_two_digits(chance.needed),
            )
        ]
    if count := many_values(score):
        said.append(
            ngettext("With {n} value, even noise scores high.", "With {n} values, even noise scores high.", count)
        )
    return said


def leak_sentence() -> str:
    return _("By itself it predicts the target almost perfectly. Is it known before the outcome? If not, ignore it.")


def leak_warnings(sandbox: Sandbox, features: Iterable[int], progress: Progress = unwatched) -> list[str]:
    """Return a warning for each possible leak among the features that some rules ask about."""
    features = list(features)
    if sandbox.table.built_in or not features:
        return []
    chances, data = chance_of(replace(sandbox, path=()), progress), dataset_of(sandbox)
    return [
        _(
            "Possible leak: “{name}” nearly gives the target away. If it is not known before the outcome, these rules "
            "will fail on new rows.",
            name=data.name_of(feature),
        )
        for feature in features
        if feature in chances and chances[feature].leak
    ]


def blanks_sentence() -> str:
    return _("Being blank here says something about the target, which the score leaves out until blanks get a block.")


def pair_name(pair: Pair, data: Dataset) -> str:
    return " + ".join(map(data.name_of, pair.features))


def pair_sentence(pair: Pair, ranking: tuple[FeatureScore, ...], data: Dataset) -> str:
    alone = {score.feature: data.figure(score.value) for score in ranking if score.feature in pair.features}
    return _(
        "In a two-level tree they score {score}; alone, {first} and {second}. The difference beats chance ({p}).",
        score=data.figure(pair.score),
        first=alone[pair.features[0]],
        second=alone[pair.features[1]],
        p=p_text(pair.p_value),
    )


def pairs_limits(pairs: Pairs) -> str:
    """Say what the search for pairs left out, if anything."""
    said = [] if pairs.all_tried else [_("Only pairs among the best {n} features were tried.", n=MAX_FEATURES)]
    said += [] if pairs.all_listed else [_("Only the {n} clearest pairs were followed up.", n=MAX_PAIRS)]
    return " ".join(said)
