"""Decide what the menus of settings offer for a given sandbox, and when they apply."""

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits.setting_edits import GivenClass, LeafSize, leaf_size_of
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox

_LEAF_ROWS = (0, 2, 5, 20, 100)
_LEAF_PERCENTAGES = (1, 5, 10)


def scores(sandbox: Sandbox) -> dict[str, str]:
    """Offer the scores. One for numbers is left out unless the target holds numbers."""
    is_numeric = sandbox.table.columns[sandbox.target.column].kind is Kind.NUMERIC
    return {key: _(score.name) for key, score in SCORES.items() if is_numeric or not score.measured}


def _leaf_size_label(size: LeafSize) -> str:
    if size.amount == 0:
        return _("Any size")
    if size.is_percent:
        return _("{share}% of the rows", share=weight_text(size.amount))
    if size.amount != int(size.amount):
        return weight_text(size.amount)
    return ngettext("{n} row", "{n} rows", int(size.amount))


def leaf_sizes(sandbox: Sandbox) -> dict[LeafSize, str]:
    """Offer the usual sizes that still allow a split, and the current one."""
    total = dataset_of(sandbox).training.weight
    sizes = {LeafSize(float(rows)) for rows in _LEAF_ROWS if 2 * rows <= total}
    sizes |= {LeafSize(float(percentage), is_percent=True) for percentage in _LEAF_PERCENTAGES}
    sizes.add(leaf_size_of(sandbox))
    return {size: _leaf_size_label(size) for size in sorted(sizes, key=lambda size: (size.is_percent, size.amount))}


def classes(sandbox: Sandbox) -> dict[GivenClass, str]:
    found = dataset_of(sandbox).classes
    return {number: found.names[number] for number in found.order}


def events(sandbox: Sandbox) -> dict[GivenClass, str]:
    """Offer each class as the event. With more than two classes, there need not be one."""
    named = classes(sandbox)
    return {None: _("Every class"), **named} if len(named) > 2 else named


def has_classes(sandbox: Sandbox) -> bool:
    return dataset_of(sandbox).measure is None


def two_way_matters(sandbox: Sandbox) -> bool:
    """Return whether two-way splits are on, or some feature is categorical and so has more ways to split."""
    columns = sandbox.table.columns
    return sandbox.limits.two_way or any(not columns[feature].ordered for feature in dataset_of(sandbox).features)
