"""The findings in words. They speak of rates and of association, never of bits or of cause."""

from dataclasses import replace

import numpy as np

from entropy_gui._files.export.findings.charts import feature_chart, lines_of, tree_chart
from entropy_gui._files.export.findings.page import Card, Page, Section, sentence_gap
from entropy_gui._files.export.findings.study import Study, study_of
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.rates import BlockRate
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.phrases import caveats, sample_text
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._sandbox.text.trust import baseline_text, events_text, figure_text
from entropy_gui._scoring.evidence import wilson_interval
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.validation import FOLDS

_MOST_CARDS, _MOST_PAIRS, _MOST_LEAVES, _MOST_NAMES = 8, 3, 24, 40
_FEW_CASES = 50


def _names(data: Dataset, features: list[int]) -> str:
    more = len(features) - _MOST_NAMES
    return _(", ").join(map(data.name_of, features[:_MOST_NAMES])) + (" " + _("… and {n} more", n=more)) * (more > 0)


def _p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def _contrast(data: Dataset, lines: list[BlockRate]) -> str:
    """The two blocks that are most surely apart, so that a handful of rows makes no headline."""
    target, shown = data.name_of(data.target.column), data.event
    if shown is None and not data.measure:
        shares, weights = np.array([line.class_shares for line in lines]), [line.weight for line in lines]
        shown = int((weights @ (shares - np.average(shares, 0, weights)) ** 2).argmax())

    def ends(line: BlockRate) -> tuple[float, float]:
        if shown is None:
            return line.interval or (-np.inf, np.inf)
        return line.interval or wilson_interval(line.class_shares[shown], line.weight)

    def value(line: BlockRate) -> float:
        return (line.mean or 0) if shown is None else line.class_shares[shown]

    surest = max(lines, key=lambda line: ends(line)[0])
    other = min((line for line in lines if line is not surest), key=lambda line: ends(line)[1], default=surest)
    low, high = sorted((surest, other), key=value)
    words = {"where": high.condition, "elsewhere": low.condition}
    if data.measure:
        means = {"high": data.measure.text(value(high)), "low": data.measure.text(value(low))}
        return _("{target} averages {high} where {where}, against {low} where {elsewhere}.", target=target, **means, **words)
    rates = {"event": class_text(data, shown or 0), "high": percent(value(high)), "low": percent(value(low))}
    return _("{event} in {high} of rows where {where}, against {low} where {elsewhere}.", **rates, **words)


def _feature_card(study: Study, feature: int) -> Card:
    data, lines = study.tree.data, lines_of(study.sandbox, feature)
    chart, p_value = feature_chart(study.tree, lines), study.chances[feature].p_value
    return Card(data.name_of(feature), (_contrast(data, lines),), chart, _p_text(p_value))


def _warnings(study: Study) -> Section | None:
    data, cards = study.tree.data, []
    target = data.name_of(data.target.column)
    for feature in study.leaks[:_MOST_CARDS]:
        card, name = _feature_card(study, feature), data.name_of(feature)
        why = _(
            "By itself it all but gives {target} away, as a column that is filled in afterwards would. It is left out "
            "of the rest of this page. If it really is known beforehand, it is all that you need.",
            target=target,
        )
        title = _("Is {name} known before the outcome?", name=name)
        cards.append(Card(title, (why,), card.chart))
    items = []
    if study.leaks[_MOST_CARDS:]:
        items.append(_("Left out for the same reason: {names}.", names=_names(data, study.leaks[_MOST_CARDS:])))
    if telling := [feature for feature in study.telling_blanks if feature not in study.leaks]:
        why = _(
            "Rows with a blank there differ from the others, so this page treats blanks as a group of their own. "
            "Find out why they are blank, and do not drop those rows."
        )
        cards.append(Card(_("The blanks in {names} are telling", names=_names(data, telling)), (why,)))
    if (data.training.weight if data.counted else len(data.training)) < _FEW_CASES:
        items.append(_("With so few rows, only a very strong pattern can beat chance, and every figure is rough."))
    return Section(_("Read this first"), (), tuple(cards), tuple(items), "warning") if cards or items else None


def _what_matters(study: Study) -> Section | None:
    if not study.beating:
        return None
    data, weaker = study.tree.data, study.beating[_MOST_CARDS:]
    sentences = [_("Strongest first. Each column is taken by itself, so several may be telling the same story.")]
    if data.measure or data.event is not None:
        sentences.append(_("The dotted line stands for all rows together."))
    cards = tuple(_feature_card(study, feature) for feature in study.beating[:_MOST_CARDS])
    items = [_("Weaker, but also beyond chance: {names}.", names=_names(data, weaker))] if weaker else []
    return Section(_("What matters"), tuple(sentences), cards, tuple(items), "pairs")


def _pair_name(data: Dataset, features: tuple[int, int]) -> str:
    return _("{first} with {second}", first=data.name_of(features[0]), second=data.name_of(features[1]))


def _pairs(study: Study) -> Section | None:
    data, found = study.tree.data, study.pairs.found
    cards = tuple(
        Card(_pair_name(data, pair.features), (), tree_chart(tree_stats_of(study.sized.with_root(pair.tree))), _p_text(pair.p_value))
        for pair in found[:_MOST_PAIRS]
    )
    items = [_pair_name(data, pair.features) for pair in found[_MOST_PAIRS:]]
    more = (_("Weaker, but also beyond chance: {names}.", names=_(", ").join(items)),) if items else ()
    sentence = _("These columns tell more together than apart: what one of them means depends on the other.")
    return Section(_("What matters in pairs"), (sentence,), cards, more) if found else None


def _chance(study: Study) -> Section | None:
    data, paired = study.tree.data, {feature for pair in study.pairs.found for feature in pair.features}
    sentence = _(
        "Shuffling {target} at random gives differences as large as these columns show. That does not prove that "
        "they are unrelated, only that this table cannot tell.",
        target=data.name_of(data.target.column),
    )
    alone, together = ([each for each in study.not_beating if (each in paired) is side] for side in (False, True))
    items = [_names(data, alone)] * bool(alone)
    items += [_("Not by themselves, but in a pair: {names}.", names=_names(data, together))] * bool(together)
    return Section(_("What does not beat chance"), (sentence,), items=tuple(items)) if items else None


def _tree_verdict(study: Study) -> list[str]:
    tree, data = study.tree, study.tree.data
    if study.unseen is None and not (study.beating or study.not_beating):
        return [_("No column is left to build a decision tree from.")]
    if study.unseen is None:
        return [_("No decision tree does clearly better on new rows than saying {answer} for every row.", answer=tree.verdict(0))]
    words = {"n": len(tree.leaves), "figure": figure_text(data, study.unseen)}
    if data.measure:
        verdict = _("A decision tree of {n} groups typically misses by {figure} on rows that it has not seen.", **words)
    else:
        verdict = _("A decision tree of {n} groups is right for {figure} of rows that it has not seen.", **words)
    return [verdict, baseline_text(tree, Assessment(Basis.HELD_OUT if tree.test else Basis.FOLDS, study.unseen))]


def _tree(study: Study) -> Section | None:
    if study.unseen is None:
        return None
    shown = tree = study.tree
    data = tree.data
    how = [_("The tree divides the rows by one question after another, and keeps only the questions that also help on new rows.")]
    if study.leaks:
        how.append(_("It does not use {names}.", names=_names(data, study.leaks)))
    sentences = [*_tree_verdict(study), events_text(data, study.unseen)]
    if not data.measure and (tree.verdicts[tree.leaves] == tree.verdicts[0]).all():
        sentences.append(_("{answer} is the likeliest in every group, so go by the rates, which do differ.", answer=tree.verdict(0)))
    if len(tree.leaves) > _MOST_LEAVES:
        path = pruning_path(study.sized)
        step = min(path.step_for_leaves(_MOST_LEAVES), len(path.sizes) - 2)
        shown = tree_stats_of(prune_to_step(study.sized, step))
    items = [_("Only its {n} main groups are drawn.", n=len(shown.leaves))] * (len(shown.leaves) < len(tree.leaves))
    card = Card("", tuple(filter(None, sentences)), tree_chart(shown))
    return Section(_("The columns together"), tuple(how), (card,), tuple(items))


def _reading(study: Study) -> Section:
    table, data = study.sandbox.table, dataset_of(study.sandbox)
    options = table.read_with
    facts = [
        sample_text(data.training) if not len(data.held_out) else ngettext("{n} row", "{n} rows", table.row_count),
        ngettext("{n} column", "{n} columns", len(table.columns)),
        options.sheet and _("sheet “{name}”", name=options.sheet),
        options.encoding and _("encoding {name}", name=options.encoding),
        options.separator and _("separator “{sign}”", sign={"\t": "Tab"}.get(options.separator, options.separator)),
    ]
    items = [" · ".join(filter(None, [data.name, *facts])), *(str(note.text) for note in notes_of(study.sandbox))]
    if ignored := [i for i, column in enumerate(table.columns) if column.ignored]:
        items.append(_("Ignored: {names}.", names=_names(data, ignored)))
    items.append(
        _(
            "p is how often shuffled data would look as strong. To beat chance it must be under 5%, after Holm's "
            "correction for the number of columns."
        )
    )
    if not study.pairs.all_tried:
        items.append(_("Only the strongest columns were tried in pairs."))
    if study.tree.test:
        items.append(_("The tree is tested on the held-out rows. All other figures leave those rows out."))
    elif study.unseen:
        items.append(
            _(
                "The tree is tested by cross-validation: each of {n} parts of the rows is predicted by a tree grown "
                "on the others.",
                n=FOLDS,
            )
        )
    return Section(_("How the file was read and tested"), items=tuple(items), style="small")


def _overall(study: Study) -> tuple[str, str]:
    tree, data = study.tree, study.tree.data
    target, weight = data.name_of(data.target.column), float(tree.weights[0])
    if data.measure:
        return tree.verdict(0), _("is the mean of {target}", target=target)
    shown = int(tree.verdicts[0]) if data.event is None else data.event
    words = {"event": class_text(data, shown), "part": weight_text(tree.sums[0, shown]), "whole": weight_text(weight)}
    meaning = _("have {event} ({part} of {whole})", **words)
    if data.event is None and len(data.classes.names) > 2:
        meaning = _("have {event}; none of the {n} classes is commoner", n=len(data.classes.names), **words)
    return percent(tree.sums[0, shown] / (weight or 1)), meaning


def _summary(study: Study, matters: Section | None) -> list[str]:
    data, count = study.tree.data, len(study.beating) + len(study.not_beating)
    lines = [_("Set aside as too good to be true: {names}.", names=_names(data, study.leaks))] * bool(study.leaks)
    if matters:
        lines.append(_("{name} tells the most.", name=matters.cards[0].title) + sentence_gap() + matters.cards[0].sentences[0])
        lines.append(_("Columns that beat chance: {n} of {all}.", n=len(study.beating), all=count))
    elif count and study.pairs.found:
        pair = _pair_name(data, study.pairs.found[0].features)
        lines.append(_("No column beats chance by itself, but a pair does: {pair}.", pair=pair))
    elif count:
        lines.append(_("No other column beats chance.") if study.leaks else _("No column beats chance: this table shows no pattern that can be trusted."))
    caution = _("This page shows association, not cause: changing a column need not change {target}.", target=data.name_of(data.target.column))
    return [*lines, sentence_gap().join(_tree_verdict(study)), *[caution] * bool(matters or study.pairs.found or study.unseen)]


def page_of(sandbox: Sandbox, progress: Progress) -> Page:
    study = study_of(sandbox, progress)
    data, matters = study.tree.data, _what_matters(study)
    sections = (_warnings(study), matters, _pairs(study), _chance(study), _tree(study), _reading(study))
    return Page(
        _("What goes with {target}?", target=data.name_of(data.target.column)),
        " · ".join([data.name, sample_text(data.training), *caveats(study.sandbox, data)]),
        *_overall(study),
        tuple(_summary(study, matters)),
        tuple(filter(None, sections)),
    )
