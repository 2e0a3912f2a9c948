"""Say what the tree made of another table: how well it did, and which cells it could not use."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.analysis.applied import Answers, outcomes_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind
from entropy_gui._sandbox.text.lists import listed, quoted
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._scoring.arrays import Mask
from entropy_gui._scoring.unseen.figures import Figures

_TOP_SHARE = 0.1


class AppliedSummary(NamedTuple):
    headline: str
    detail: str


def applied_summary(answers: Answers, figures: Figures | None) -> AppliedSummary:
    """Say how the tree did or, if the table has no target, what it predicts."""
    data = answers.tree.data
    if figures is None:
        return AppliedSummary(_predicted_text(answers), _unscored_text(answers))
    low, high = figures.interval
    write = data.measure.distance_text if data.measure else percent
    words = {
        "figure": write(figures.value),
        "low": write(low),
        "high": write(high),
        "baseline": write(figures.baseline),
        "answer": answers.tree.verdict(0) if data.measure else class_text(data, int(answers.tree.verdicts[0])),
        "n": weight_text(figures.weight),
    }
    if data.measure:
        return AppliedSummary(
            _("RMSE {figure} on {n} rows", **words),
            _("95% interval {low} to {high}. Always saying the mean, {answer}, has an RMSE of {baseline}.", **words),
        )
    accuracy = _("Right for {figure} of {n} rows", **words)
    compared = _("95% interval {low} to {high}. Always saying {answer} is right for {baseline}.", **words)
    if figures.gains is None or data.event is None:
        return AppliedSummary(accuracy, compared)
    auc = _("AUC {auc}.", auc=f"{figures.gains.auc:.2f}")
    if figures.gains.overall_rate > 2 * _TOP_SHARE or figures.weight < 100:
        return AppliedSummary(accuracy, sentences([compared, auc]))
    # With a rare event, accuracy says little: what counts is how many of its rows are ranked first.
    ranking = _(
        "The tenth of the rows with the highest probability holds {share} of those with {event}",
        share=percent(figures.gains.caught(_TOP_SHARE), 0),
        event=class_text(data, data.event),
    )
    return AppliedSummary(ranking, sentences([auc, _("Right for {figure} of {n} rows.", **words), compared]))


def _predicted_text(answers: Answers) -> str:
    data, count = answers.tree.data, int(answers.answered.sum())
    if not count:
        return _("No row gets a prediction")
    if data.measure:
        mean = data.measure.text(float(answers.predictions[answers.answered, 0].mean()))
        return _("The mean prediction for {n} rows is {mean}", n=weight_text(count), mean=mean)
    counts = np.bincount(answers.verdicts[answers.answered], minlength=len(data.classes.names))
    if answers.probabilities is not None and data.event is not None and not counts[data.event]:
        return _(
            "About {expected} of {n} rows are expected to have {event}",
            expected=weight_text(round(float(answers.probabilities.sum()), 1 if count < 100 else 0)),
            n=weight_text(count),
            event=class_text(data, data.event),
        )
    most_common_first = [k for k in np.argsort(-counts, kind="stable").tolist() if counts[k]]
    shares = (
        f"{data.classes.names[k]} {weight_text(counts[k])} ({percent(counts[k] / count, 0)})" for k in most_common_first
    )
    return _("Predicted: {classes}", classes=listed(shares))


def _unscored_text(answers: Answers) -> str:
    data = answers.tree.data
    text = _("This table does not give “{name}”, so the tree is not scored.", name=data.name_of(data.target.column))
    if answers.probabilities is not None and data.event not in answers.verdicts[answers.answered]:
        return sentences([text, _("No row is predicted to have the event: sort by probability to find the likeliest.")])
    return text


def cell_remarks(answers: Answers, columns: Mapping[int, Column], asked: list[int]) -> list[str]:
    """Count the new values, the cells that could not be read and the blanks in the columns that the tree asks about."""
    data, remarks, blanks = answers.tree.data, [], []
    for index in asked:
        column, name = columns[index], data.name_of(index)
        unread = _is_unread(data.table.columns[index], column) & answers.answered
        if unread.any():
            remarks.append(_unread_text(column, name, unread))
        if not column.ordered:
            is_new = column.known() & answers.answered & ~np.isin(column.values, list(data.categories_in_use(index)))
            if is_new.any():
                remarks.append(_new_values_text(column, name, is_new))
        if count := int((~column.known() & answers.answered & ~unread).sum()):
            blanks.append(f"{name} ({weight_text(count)})")
    if blanks:
        remarks.append(_("Blank cells: {counts}.", counts=_(", ").join(blanks)))
    return remarks


def _is_unread(own: Column, column: Column) -> Mask:
    """Return which cells hold a text that gave no value, and that was not a blank in the first table either."""
    if column.strays is None:
        return np.zeros(len(column.values), dtype=bool)
    known_words = [code for code, text in enumerate(column.stray_texts) if text in own.stray_texts]
    return ~column.known() & ~np.isin(column.strays, [BLANK_CODE, *known_words])


def _unread_text(column: Column, name: str, unread: Mask) -> str:
    assert column.strays is not None
    examples = quoted(column.stray_texts[code] for code in np.unique(column.strays[unread]).tolist())
    if column.kind is Kind.DATE:
        return ngettext(
            "In “{name}”, {n} cell is not a date as the first table writes them, and counts as blank: {examples}.",
            "In “{name}”, {n} cells are not dates as the first table writes them, and count as blank: {examples}.",
            int(unread.sum()),
            name=name,
            examples=examples,
        )
    return ngettext(
        "In “{name}”, {n} cell is not a number as the first table writes them, and counts as blank: {examples}.",
        "In “{name}”, {n} cells are not numbers as the first table writes them, and count as blank: {examples}.",
        int(unread.sum()),
        name=name,
        examples=examples,
    )


def _new_values_text(column: Column, name: str, is_new: Mask) -> str:
    return ngettext(
        "In “{name}”, {n} row has a new value, and gets the answer of the last node that it reaches: {examples}.",
        "In “{name}”, {n} rows have a new value, and get the answer of the last node that they reach: {examples}.",
        int(is_new.sum()),
        name=name,
        examples=quoted(column.labels[code] for code in np.unique(column.values[is_new]).tolist()),
    )


def target_remarks(data: Dataset, target: Column, answered: Mask) -> list[str]:
    """Count the rows that cannot be scored, and those of a class that the tree has never met."""
    remarks, name = [], data.name_of(data.target.column)
    known = target.known() & answered
    if known.any() and (count := int((answered & ~known).sum())):
        remarks.append(
            ngettext(
                "{n} row has no “{name}”, and is not scored.",
                "{n} rows have no “{name}”, and are not scored.",
                count,
                name=name,
            )
        )
    if not data.measure and (count := int((known & (outcomes_of(data, target) == len(data.classes.names))).sum())):
        remarks.append(
            ngettext(
                "{n} row has a class that the first table did not, and counts as wrong.",
                "{n} rows have a class that the first table did not, and count as wrong.",
                count,
            )
        )
    return remarks
