"""Narrow the whole sandbox to some rows ("Only these rows"), and widen it again."""

import math
import re
from collections.abc import Sequence

from entropy_gui._errors import UsageError, UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.decision_list import Condition
from entropy_gui._sandbox.analysis.tree_size import grower_of, is_automatic
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.added_columns import has_time_of_day
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.formula import DAY
from entropy_gui._sandbox.data.matching import find_label
from entropy_gui._sandbox.data.row_filter import Clause, clauses_of
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits.pruning_edits import grow_afresh
from entropy_gui._sandbox.edits.table_edits import checked, find_column
from entropy_gui._sandbox.state import Comparison, RowFilter, Sandbox
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.tree import Node, Split

Filters = tuple[RowFilter, ...]

_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_FULL_WIDTH = str.maketrans("＝＜＞！", "=<>!")
_SIGN = re.compile("<=|>=|!=|==|<>|[<>=≠≤≥]")
_EQUALITIES = (Comparison.IS, Comparison.IS_NOT)
_LISTED_VALUES = 12


def set_filters(sandbox: Sandbox, filters: Sequence[RowFilter]) -> Sandbox:
    """Keep only the rows that pass. The tree stays, less any split that sends all of these rows one way."""
    changed = replace(sandbox, filters=tuple(dict.fromkeys(filters)))
    data = dataset_of(changed)
    if filters and not len(data.training):
        if len(data.held_out):
            headline = _("Every row with {condition} is held out.", condition=data.filters_text)
            raise UsageError(headline, _("Leave some rows to learn from."))
        raise UsageError(_("No row has {condition}.", condition=data.filters_text), _("Choose a wider condition."))
    if changed.root.split and filters:
        root = _without_idle_splits(changed)
        changed = changed if root == changed.root else replace(changed.with_root(root), path=())
    return checked(changed)


def _without_idle_splits(sandbox: Sandbox) -> Node:
    tree = tree_stats_of(sandbox)

    def kept(number: int) -> Node:
        node, children = tree.flat.nodes[number], tree.flat.children(number)
        reached = [child for child in children if tree.weights[child] > 0]
        if not reached:
            return Node(drafts=node.drafts)
        if len(reached) == 1 and math.isclose(tree.weights[reached[0]], tree.weights[number]):
            return kept(reached[0])
        return replace(node, children=tuple(map(kept, children)))

    return kept(0)


def refilter(sandbox: Sandbox, filters: Filters, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Set the filters, and say what became of the tree. One that was grown automatically is grown again."""
    changed = set_filters(sandbox, filters)
    if sandbox.whole_tree.split is None:
        return changed, ""
    if sandbox.whole_tree.is_from_right_size:
        is_grown = sandbox.root.made_by_hand().split is None
    else:
        is_grown = is_automatic(sandbox, grower_of(sandbox, part_of(progress, 0, 0.1)), part_of(progress, 0.1, 0.3))
    if is_grown:
        with_old_tree = replace(sandbox, filters=changed.filters)
        grown, remark = grow_afresh(with_old_tree, part_of(progress, 0.3, 1))
        return grown, sentences([_("The tree was grown again on these rows."), remark])
    if changed.root.splits_like(sandbox.root):
        return changed, _("The tree keeps its splits, and its figures are for these rows.")
    return changed, _("The splits that do not divide these rows are gone. Undo brings them back.")


def _implies(new: RowFilter, old: RowFilter) -> bool:
    """Return whether one bound is tighter than another on the same side of the same column."""
    if new.column != old.column or new.value is None or old.value is None or (new.or_blank and not old.or_blank):
        return False
    if {new.comparison, old.comparison} <= {Comparison.BELOW, Comparison.AT_MOST}:
        return new.value < old.value
    return {new.comparison, old.comparison} <= {Comparison.ABOVE, Comparison.AT_LEAST} and new.value > old.value


def narrowed(sandbox: Sandbox, more: Sequence[RowFilter]) -> Filters:
    """Return filters for the rows that pass both the sandbox's and these, without any that have become needless."""
    filters = [old for old in sandbox.filters if not any(_implies(new, old) for new in more)]
    for clause in clauses_of(more):
        # Side by side, an earlier = and a new one would be alternatives, so only the values that both name remain.
        earlier = {each for each in filters if (each.column, each.comparison) == (clause.column, Comparison.IS)}
        if clause.comparison is not Comparison.IS or not earlier:
            filters += clause.filters
        elif earlier.isdisjoint(clause.filters):
            condition = clause.text(dataset_of(sandbox).column(clause.column))
            raise UsageError(
                _("None of these rows has {condition}.", condition=condition), _("Remove a condition first.")
            )
        else:
            filters = [each for each in filters if each not in earlier or each in clause.filters]
    return tuple(filters)


def without(filters: Filters, clause: Clause) -> Filters:
    return tuple(each for each in filters if each not in clause.filters)


def filters_on_the_way(sandbox: Sandbox, conditions: Sequence[tuple[Split, int]]) -> Filters:
    """Return the filters that pass the rows of a node or block, given the split and branch at each level."""
    merged: dict[int, Condition] = {}
    for split, branch in conditions:
        own = Condition.of(split, branch)
        if branch == split.blanks_join and not dataset_of(sandbox).has_blanks_in(split.feature):
            own = replace(own, blank=False)
        merged[split.feature] = merged[split.feature] & own if split.feature in merged else own
    return tuple(each for column, condition in merged.items() for each in _filters_for(column, condition))


def _filters_for(column: int, condition: Condition) -> list[RowFilter]:
    if condition.codes is not None:
        values: list[float | None] = [float(code) for code in sorted(condition.codes)]
        return [RowFilter(column, Comparison.IS, value) for value in ([*values, None] if condition.blank else values)]
    bounds = {Comparison.ABOVE: condition.low, Comparison.AT_MOST: condition.high}
    found = [RowFilter(column, how, value, condition.blank) for how, value in bounds.items() if math.isfinite(value)]
    return found if found or condition.blank else [RowFilter(column, Comparison.IS_NOT, None)]


def parse_filters(sandbox: Sandbox, text: str) -> list[RowFilter]:
    """Read conditions joined by "and". The whole text is tried first, since a value may hold that word."""
    try:
        return [parse_filter(sandbox, text)]
    except UserError:
        parts = re.split(r"\s+and\s+|且", text, flags=re.IGNORECASE)
        if len(parts) == 1:
            raise
        return [parse_filter(sandbox, part.strip()) for part in parts]


def parse_filter(sandbox: Sandbox, text: str) -> RowFilter:
    """Read a condition such as "price<=2000" or "region != west". With no value, = and != mean blank and not blank."""
    signs = list(_SIGN.finditer(text.translate(_FULL_WIDTH)))
    if not signs:
        raise UsageError(
            _("“{text}” is not a valid condition.", text=text),
            _("Write a column, one of = != < <= > >=, and a value, as in price<=2000."),
        )
    names = {name for column in sandbox.table.columns for name in (column.name, column.name.casefold())}
    longest = max(map(len, names))
    # A name may have a sign in it, so the last sign that follows a whole name is the one.
    after_names = (sign for sign in signs[:longest] if text[: sign.start()].strip().casefold() in names)
    sign = max(after_names, key=re.Match.start, default=signs[0])
    index = find_column(sandbox.table, text[: sign.start()].strip())
    return typed_filter(sandbox, index, Comparison(_SPELLINGS.get(sign[0], sign[0])), text[sign.end() :].strip())


def typed_filter(sandbox: Sandbox, index: int, comparison: Comparison, text: str) -> RowFilter:
    """Return the filter that compares a column with a typed value."""
    column = dataset_of(sandbox).column(index)
    if not text and comparison in _EQUALITIES:
        return RowFilter(index, comparison, None)
    if not column.ordered:
        if comparison not in _EQUALITIES:
            raise UsageError(
                _("“{name}” holds categories, which are not larger or smaller than each other.", name=column.name),
                _("Use = or !=. Several = on one column are alternatives."),
            )
        return RowFilter(index, comparison, float(_category(sandbox, index, text)))
    if (value := parse_value(column, text)) is None:
        raise UsageError(
            _("“{text}” is not a valid value of “{name}”.", text=text, name=column.name),
            _("Write a date as 2025-01-31, and a number with a decimal point."),
        )
    if column.kind is Kind.DATE and ":" not in text and has_time_of_day(column):  # a date means its whole day
        if comparison in _EQUALITIES:
            raise UsageError(
                _("“{name}” has times of day, so a date alone is not one of its values.", name=column.name),
                _("Give two conditions, one with >= and one with <=."),
            )
        until_its_end = {Comparison.AT_MOST: Comparison.BELOW, Comparison.ABOVE: Comparison.AT_LEAST}
        if comparison in until_its_end:
            return RowFilter(index, until_its_end[comparison], value + DAY)
    return RowFilter(index, comparison, value)


def _category(sandbox: Sandbox, index: int, text: str) -> int:
    own, shown = sandbox.table.columns[index], dataset_of(sandbox).column(index)
    for labels in (shown.labels, own.labels):
        for spelling in (text, text.strip("'\""), text[:3] if own.formula else text):  # March is Mar
            if (code := find_label(labels, spelling)) is not None:
                return code
    raise UsageError(
        _("No row has “{value}” in “{name}”.", value=text, name=shown.name),
        _("Its values include: {values}", values=_(", ").join(shown.labels[:_LISTED_VALUES])),
    )


def where(sandbox: Sandbox, texts: Sequence[str]) -> Sandbox:
    """Narrow the sandbox by typed conditions, beside any that it has already."""
    return set_filters(sandbox, narrowed(sandbox, [each for text in texts for each in parse_filters(sandbox, text)]))
