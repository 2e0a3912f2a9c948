"""Put the findings into words. They speak of rates and of association, never of bits or of cause."""

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files.export.findings.charts import feature_chart, has_a_bar_for_each_value, lines_of, tree_chart
from entropy_gui._files.export.findings.overview import overview_of
from entropy_gui._files.export.findings.page import Card, FindingsPage, KeyFigure, Section
from entropy_gui._files.export.findings.survey import Survey, names_text, survey_of
from entropy_gui._files.export.findings.tree_wording import tree_section, tree_verdict
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.cut_ranges import cut_range_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.rates import BlockRate
from entropy_gui._sandbox.analysis.shakes import forest_of
from entropy_gui._sandbox.analysis.tree_size import cross_validation
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.forest import range_text
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.phrases import caveats, only_rows_text, rows_text, sample_text
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._scoring.trees.validation import FOLDS

_MAX_CARDS, _MAX_PAIRS = 8, 3
_FEW_CASES = 50


def _p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def _contrast(data: Dataset, lines: list[BlockRate]) -> str:
    """Describe the block that stands out most surely from the rest, so that a handful of rows makes no headline."""
    if len(lines) < 2:
        return ""
    values = np.array([line.class_shares or [line.mean] for line in lines])  # by block, and by class if there are any
    weights = np.array([[line.weight] for line in lines])
    other_weights = np.maximum(weights.sum() - weights, 1e-300)
    others = np.array([np.average(np.delete(values, i, 0), 0, np.delete(weights, i)) for i in range(len(lines))])
    apart = (values - others) ** 2 * weights * other_weights
    shown = data.event if data.event is not None else int(apart.max(axis=0).argmax())
    block = int((apart if len(lines) > 2 else values)[:, shown].argmax())
    text = data.measure.text if data.measure else percent
    words = {"where": lines[block].condition, "here": text(values[block, shown]), "there": text(others[block, shown])}
    if data.measure:
        target = data.name_of(data.target.column)
        return _("{target} averages {here} where {where}, against {there} for the rest.", target=target, **words)
    return _("{here} have {event} where {where}, against {there} of the rest.", event=class_text(data, shown), **words)


def _feature_card(survey: Survey, feature: int) -> Card:
    data, lines = survey.tree.data, lines_of(survey.sandbox, feature)
    chart, p_value = feature_chart(survey.tree, lines), survey.chances[feature].p_value
    return Card(data.name_of(feature), (_contrast(data, lines),), chart, _p_text(p_value))


def _cut_sentence(survey: Survey, feature: int, progress: Progress) -> str:
    """Give a feature's best cut with its range, if its chart is divided there."""
    data, sandbox = survey.tree.data, survey.sandbox
    cut = next(score.cut for score in ranking_of(sandbox) if score.feature == feature)
    if cut is None or has_a_bar_for_each_value(Analysis(replace(sandbox, feature=feature))):
        return ""
    if (found := cut_range_of(sandbox, feature, scorer_of(sandbox), progress)) is None:
        return ""
    words = {"cut": data.cut_text(feature, cut), "range": range_text(data, feature, found)}
    return _("The best cut is {cut} (in 90% of resamples: {range}).", **words)


def _warnings(survey: Survey) -> Section | None:
    data, cards = survey.tree.data, []
    target = data.name_of(data.target.column)
    for feature in survey.leaks[:_MAX_CARDS]:
        card, name = _feature_card(survey, feature), data.name_of(feature)
        why = _(
            "By itself it predicts {target} almost perfectly, as a column that is filled in afterwards would. It is "
            "left out of the rest of this page. If it really is known beforehand, it is all that you need.",
            target=target,
        )
        title = _("Is {name} known before the outcome?", name=name)
        cards.append(Card(title, (why,), card.chart))
    items = []
    if survey.leaks[_MAX_CARDS:]:
        items.append(_("Left out for the same reason: {names}.", names=names_text(data, survey.leaks[_MAX_CARDS:])))
    if informative := [feature for feature in survey.telling_blanks if feature not in survey.leaks]:
        why = _(
            "Rows with a blank there differ from the others, so the charts show blanks as a group of their own. "
            "Find out why they are blank, and do not drop those rows."
        )
        cards.append(Card(_("The blanks in {names} are informative", names=names_text(data, informative)), (why,)))
    return Section(_("Read this first"), (), tuple(cards), tuple(items), "warning") if cards or items else None


def _what_matters(survey: Survey, progress: Progress) -> Section | None:
    if not survey.beating:
        return None
    data, weaker = survey.tree.data, survey.beating[_MAX_CARDS:]
    sentence = _("Each column is taken by itself, and those that explain most come first.")
    cards = []
    for done, feature in enumerate(survey.beating[:_MAX_CARDS]):
        card, part = _feature_card(survey, feature), part_of(progress, done / _MAX_CARDS, (done + 1) / _MAX_CARDS)
        cards.append(replace(card, sentences=(*card.sentences, _cut_sentence(survey, feature, part))))
    items = [_("Weaker, but also beyond chance: {names}.", names=names_text(data, weaker))] if weaker else []
    return Section(_("What matters"), (sentence,), tuple(cards), tuple(items), "pairs")


def _pair_name(data: Dataset, features: tuple[int, int]) -> str:
    return _("{first} with {second}", first=data.name_of(features[0]), second=data.name_of(features[1]))


def _pairs(survey: Survey) -> Section | None:
    data, found = survey.tree.data, survey.pairs.found
    drawn = 1 if len(survey.beating) > _MAX_PAIRS else _MAX_PAIRS
    cards = tuple(
        Card(
            _pair_name(data, pair.features),
            (),
            tree_chart(tree_stats_of(survey.sized.with_root(pair.tree))),
            _p_text(pair.p_value),
        )
        for pair in found[:drawn]
    )
    items = [_pair_name(data, pair.features) for pair in found[drawn:]]
    more = (_("Weaker, but also beyond chance: {names}.", names=_(", ").join(items)),) if items else ()
    sentence = _("These columns tell more together than apart: what one of them means depends on the other.")
    return Section(_("What matters in pairs"), (sentence,), cards, more) if found else None


def _chance(survey: Survey) -> Section | None:
    data, paired = survey.tree.data, {feature for pair in survey.pairs.found for feature in pair.features}
    sentence = _(
        "Among this many columns, luck alone could give differences as large as these show. That does not prove that "
        "they are unrelated to {target}, only that this table cannot tell.",
        target=data.name_of(data.target.column),
    )
    alone, together = ([each for each in survey.not_beating if (each in paired) is side] for side in (False, True))
    items = [names_text(data, alone)] if alone else []
    if together:
        items.append(_("Not by themselves, but in a pair: {names}.", names=names_text(data, together)))
    return Section(_("What does not beat chance"), (sentence,), items=tuple(items)) if items else None


def _reading(survey: Survey) -> Section:
    table, data = survey.sandbox.table, dataset_of(survey.sandbox)
    options = table.read_with
    facts = [
        rows_text(table.row_count),
        ngettext("{n} column", "{n} columns", len(table.columns)),
        only_rows_text(data),
        options.sheet and _("sheet “{name}”", name=options.sheet),
        options.encoding and _("encoding {name}", name=options.encoding),
        options.separator and _("separator “{sign}”", sign={"\t": "Tab"}.get(options.separator, options.separator)),
    ]
    items = [" · ".join(filter(None, [data.name, *facts])), *(str(note.text) for note in notes_of(survey.sandbox))]
    if ignored := [i for i, column in enumerate(table.columns) if column.ignored]:
        items.append(_("Ignored: {names}.", names=names_text(data, ignored)))
    items.append(
        _(
            "p is how often shuffled data would look as strong. To beat chance it must be under 5%, after Holm's "
            "correction for the number of columns."
        )
    )
    if survey.importances and (bootstrap := forest_of(survey.sized).bootstrap).is_sampled:
        used = weight_text(len(bootstrap.cases))
        items.append(_("The forest and the cuts' ranges rest on a random sample of at most {n} rows.", n=used))
    if not survey.pairs.all_tried:
        items.append(_("Only the strongest columns were tried in pairs."))
    if survey.tree.test:
        items.append(_("The tree is tested on the held-out rows. All other figures leave those rows out."))
    elif survey.unseen and (tried := cross_validation(survey.sized).folds_tried) < FOLDS:
        items.append(
            _(
                "The tree is tested by cross-validation on {share} of the rows, each predicted by a tree grown "
                "without it.",
                share=percent(tried / FOLDS, 0),
            )
        )
    elif survey.unseen:
        items.append(
            _(
                "The tree is tested by cross-validation: each of {n} parts of the rows is predicted by a tree grown "
                "on the others.",
                n=FOLDS,
            )
        )
    return Section(_("How the file was read and tested"), items=tuple(items), style="small")


def _overall(survey: Survey) -> KeyFigure:
    tree, data = survey.tree, survey.tree.data
    if data.measure:
        spread = data.measure.distance_text(float(tree.criterion.impurity(tree.sums[0])) ** 0.5)
        meaning = _("is the mean of {target}", target=data.name_of(data.target.column))
        return KeyFigure(tree.verdict(0), meaning, _("standard deviation {spread}", spread=spread))
    shown = int(tree.verdicts[0]) if data.event is None else data.event
    part, whole = tree.sums[0, shown], tree.weights[0]
    basis = _("{part} of {whole}", part=weight_text(part), whole=weight_text(whole))
    if data.event is None and len(data.classes.names) > 2:
        basis = _("{counts}; none of the {n} classes is commoner", counts=basis, n=len(data.classes.names))
    return KeyFigure(percent(part / whole), _("have {event}", event=class_text(data, shown)), basis)


def _summary(survey: Survey, matters: Section | None) -> list[str]:
    data, count = survey.tree.data, len(survey.beating) + len(survey.not_beating)
    lines = []
    if survey.leaks:
        names = names_text(data, survey.leaks, _MAX_CARDS)
        lines.append(_("Set aside for possibly giving the answer away: {names}.", names=names))
    if matters:
        best = matters.cards[0]
        lines.append(sentences([_("{name} tells the most.", name=best.title), best.sentences[0]]))
        lines.append(
            ngettext(
                "{n} column of {all} shows more than chance would.",
                "{n} columns of {all} show more than chance would.",
                len(survey.beating),
                all=count,
            )
        )
    elif count and survey.pairs.found:
        pair = _pair_name(data, survey.pairs.found[0].features)
        lines.append(_("No column beats chance by itself, but a pair does: {pair}.", pair=pair))
    elif count:
        lines.append(
            _("No other column beats chance.")
            if survey.leaks
            else _("No column beats chance: this table shows no pattern that can be trusted.")
        )
    if (data.training.weight if data.counted else len(data.training)) < _FEW_CASES:
        lines.append(_("With so few rows, only a very strong pattern can beat chance, and every figure is rough."))
    caution = _(
        "This page shows association, not cause: changing a column need not change {target}.",
        target=data.name_of(data.target.column),
    )
    lines.append(sentences(tree_verdict(survey)))
    if matters or survey.pairs.found or survey.unseen:
        lines.append(caution)
    return lines


def page_of(sandbox: Sandbox, progress: Progress) -> FindingsPage:
    if not len(dataset_of(sandbox).training):
        raise UserError(_("The table has no rows with a target, so there are no findings."))
    survey = survey_of(sandbox, part_of(progress, 0, 0.85))
    data, matters = survey.tree.data, _what_matters(survey, part_of(progress, 0.85, 0.9))
    tree = tree_section(survey, part_of(progress, 0.9, 1))
    sections = (_warnings(survey), matters, tree, _pairs(survey), _chance(survey), _reading(survey))
    return FindingsPage(
        _("What goes with {target}?", target=data.name_of(data.target.column)),
        " · ".join([data.name, sample_text(data.training), *caveats(survey.sandbox, data)]),
        _overall(survey),
        tuple(_summary(survey, matters)),
        overview_of(survey),
        tuple(filter(None, sections)),
    )
