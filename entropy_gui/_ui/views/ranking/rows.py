"""Decide what the ranking says of each feature, in the list and in the picture alike."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.c45_selection import c45_selection
from entropy_gui._sandbox.analysis.chance import Chance, chance_of, shows_chance
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.pairs import Pair, pairs_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.shaking.cuts import FEW, ShakenCuts
from entropy_gui._sandbox.state import Mode
from entropy_gui._sandbox.text.c45_working import offer_remark
from entropy_gui._sandbox.text.chance import blanks_sentence, chance_remark, chance_sentences, leak_sentence
from entropy_gui._sandbox.text.phrases import remark_on
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._scoring.c45.choosing import C45Choice
from entropy_gui._scoring.chance.explained import BinnedFeature
from entropy_gui._scoring.search.ranking import FeatureScore
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import strip_shakes


class PairRow(NamedTuple):
    first: str
    second: str
    figure: str
    among: tuple[str, ...]  # the names of all features


def _names(data: Dataset) -> tuple[str, ...]:
    return tuple(map(data.name_of, data.features))


def _brief(data: Dataset, score: float) -> str:
    return brief_figure(score, data.figure(score))


def pair_row(data: Dataset, pair: Pair, mode: Mode) -> PairRow:
    """Return a pair's texts. Its score is left out in Explore, where it could not be compared with the shares above."""
    figure = "" if mode is Mode.EXPLORE else _brief(data, pair.score)
    return PairRow(data.name_of(pair.features[0]), data.name_of(pair.features[1]), figure, _names(data))


class FlagWords(NamedTuple):
    warning: str
    link: str
    entry: str  # the link's words in a menu


class Flag(Enum):
    LEAK = auto()
    BLANKS = auto()

    @property
    def words(self) -> FlagWords:
        if self is Flag.LEAK:
            return FlagWords(_("Possible leak"), _("Ignore"), _("Ignore this possible leak"))
        return FlagWords(_("Blanks matter"), _("Use them"), _("Give blanks a block of their own"))


class Row(Frozen):
    feature: int
    name: str
    figure: str
    share: float | None = None  # of the longest bar; None for no bar
    dull: bool = False  # its score says nothing
    greyed: bool = False  # it does not beat chance
    remarks: tuple[str, ...] = ()
    flag: Flag | None = None
    line_above: str = ""  # where chance ends
    line_below: str = ""
    nothing_found: bool = False  # the line is above all features
    score: FeatureScore | None = None  # None while it is unknown or hidden
    chance: Chance | None = None
    among: tuple[str, ...] = ()  # the names from which its own must stay distinct


def rows_of(
    analysis: Analysis,
    features: list[int],
    ranking: tuple[FeatureScore, ...],
    chances: Mapping[int, Chance] | None,
    has_pairs: bool,
    binned: Mapping[int, BinnedFeature] | None = None,
) -> list[Row]:
    """Return a row for each feature. While the ranking is still being worked out, only the names show.

    With `binned`, a feature's figure is the share that it explains. Otherwise it is its score.
    """
    scores = {score.feature: score for score in ranking}
    judged = [place for place, feature in enumerate(features) if ranking and not scores[feature].identifier]
    values = {feature: binned[feature].explains if binned else score.value for feature, score in scores.items()}
    longest = max((values[features[place]] for place in judged), default=0) or 1.0
    names = _names(analysis.data)
    rows = [replace(_plain_row(analysis, feature, scores.get(feature)), among=names) for feature in features]
    for place, row in enumerate(rows):
        if row.score:
            value = values[row.feature]
            figure = percent(value) if binned else _brief(analysis.data, value)
            rows[place] = replace(row, figure=figure, share=None if row.score.identifier else value / longest)
    if not chances or not judged or not analysis.node_data.is_mixed:
        return rows
    end = max((place + 1 for place in judged if chances[features[place]].beats_chance), default=0)
    for place in judged:
        rows[place] = _judged(rows[place], scores[features[place]], chances[features[place]], above_line=place < end)
    if end == 0:
        verdict = _("Only pairs beat chance ↓") if has_pairs else _("No feature beats chance")
        if any(row.flag is Flag.BLANKS for row in rows):
            verdict = _("Only blanks and pairs are informative") if has_pairs else _("Only blanks beat chance")
        rows[0] = replace(rows[0], line_above=verdict, nothing_found=True)
    elif end < len(judged):
        rows[end] = replace(rows[end], line_above=_("could be chance ↓"))
    elif not any(row.greyed for row in rows):
        rows[end - 1] = replace(rows[end - 1], line_below=_("all beat chance ↑"))
    return rows


def _plain_row(analysis: Analysis, feature: int, score: FeatureScore | None) -> Row:
    data, hidden = analysis.data, analysis.sandbox.hidden
    row = Row(feature, data.name_of(feature), "?" if hidden else "…", dull=hidden)
    if score is None:
        return row
    row = replace(row, remarks=tuple(filter(None, [remark_on(score, analysis.node_data.size)])))
    if hidden:
        return row
    return replace(row, dull=score.identifier or not (score.separates or score.value), score=score)


def _judged(row: Row, score: FeatureScore, chance: Chance, above_line: bool) -> Row:
    flag = Flag.LEAK if chance.leak else Flag.BLANKS if chance.telling_blanks else None
    remarks = (chance_remark(score), *row.remarks) if above_line and not chance.beats_chance else row.remarks
    return replace(row, greyed=not chance.beats_chance, remarks=remarks, flag=flag, chance=chance)


def listed_rows(session: Session) -> list[Row]:
    """Return the rows that the window lists now. What is still being worked out is left out."""
    shaken = wins_on_show(session)
    judged = session.is_ranked and shows_chance(session.sandbox, session.view)
    chances = session.result(chance_of) if judged else None
    pairs = session.result(pairs_of) if judged else None
    ranking = (session.ranking.value or ()) if session.is_ranked else ()
    binned = session.result(explains_of) if session.mode is Mode.EXPLORE else None
    rows = rows_of(session.analysis, session.listed_features(), ranking, chances, bool(pairs and pairs.found), binned)
    if shaken:
        return [_with_wins(row, shaken.wins) for row in rows]
    choice = c45_choice_on_show(session)
    return rows if choice is None else [_with_c45_remark(row, choice) for row in rows]


def c45_choice_on_show(session: Session) -> C45Choice | None:
    """Return C4.5's view of the node if it grew the tree, since its winner need not head a list of plain ratios."""
    applies = session.mode is Mode.STUDY and session.sandbox.root.is_from_c45 and session.analysis.scorer.ratio
    return session.result(c45_selection) if applies else None


def _with_c45_remark(row: Row, choice: C45Choice) -> Row:
    offer = next((each for each in choice.offers if each.feature == row.feature), None)
    if offer is None or row.score is None or not row.score.separates:
        return row
    remark = offer_remark(choice, offer, row.score.value)
    is_out = offer.refusal is not None or choice.is_below_average(offer)
    return replace(row, remarks=(remark, *row.remarks), greyed=is_out) if remark else row


def wins_on_show(session: Session) -> ShakenCuts | None:
    """Return the shakes whose wins the list shows in place of its scores, once there are more than a few."""
    shaken = strip_shakes(session)
    return shaken if shaken and shaken.count > FEW else None


def _with_wins(row: Row, wins: Mapping[int, float]) -> Row:
    if row.feature not in wins:  # an identifier does not compete
        return replace(row, figure="–")
    return replace(row, figure=percent(wins[row.feature], 0), share=wins[row.feature], dull=not wins[row.feature])


def figure_heading(session: Session) -> str:
    if wins_on_show(session):
        return _("shakes won")
    return _("explains") if session.mode is Mode.EXPLORE else _(session.analysis.score.best)


def explanation(analysis: Analysis, row: Row) -> list[str]:
    """Return the lines of a row's tooltip."""
    score, chance = row.score, row.chance
    if score is None:
        return []
    data = analysis.data
    best = f"{_(analysis.score.name)} {data.figure(score.value)}"
    said = [best if score.cut is None else f"{best} · ≤ {data.cut_text(row.feature, score.cut)}"]
    if score.identifier:
        said.append(_("An identifier: it names rows, so its score says nothing about new ones."))
    if chance:
        said += chance_sentences(score, chance)
        if chance.leak:
            said.append(leak_sentence())
        if chance.telling_blanks:
            said.append(blanks_sentence())
    return said
