"""Export the tree as SQL or as pandas code that runs on the cells as the table's file writes them."""

import math

import numpy as np

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files.export.code.own_reader import code_value
from entropy_gui._files.export.code.pandas_text import pandas_text
from entropy_gui._files.export.code.program import Program
from entropy_gui._files.export.code.recipes import CellRecipe, recipe_for
from entropy_gui._files.export.code.sql_text import sql_text
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Rule, leaf_rule
from entropy_gui._sandbox.analysis.leaf_numbers import numbered_rules
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.added_columns import with_their_inputs
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.data.row_filter import Clause, clauses_of
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.state import RowFilter, Sandbox
from entropy_gui._sandbox.text.chance import leak_warnings
from entropy_gui._sandbox.text.phrases import caveats
from entropy_gui._sandbox.text.rules import rule_text
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, part_of, unwatched

_FINEST_TIME = 1e-5  # seconds; adding up a date's parts in another order may move it by about a tenth of this


def sql_query(sandbox: Sandbox, node: int | None = None, progress: Progress = unwatched) -> str:
    """Return a query for every row with its leaf, prediction and probability, or for the rows that reach a node."""
    return sql_text(_program(sandbox, node, progress))


def pandas_code(sandbox: Sandbox, node: int | None = None, progress: Progress = unwatched) -> str:
    """Return code that defines predict, probability and leaf, or for a node select. Each takes a frame."""
    return pandas_text(_program(sandbox, node, progress))


def _program(sandbox: Sandbox, node: int | None, progress: Progress) -> Program:
    if sandbox.blanks is Blanks.SHARE:
        raise UsageError(
            _("Blanks are shared out, so a row may end in several leaves at once, which this code cannot express."),
            _("Choose another treatment of blanks (--blanks stay, own or join)."),
        )
    tree = tree_stats_of(sandbox, part_of(progress, 0, 0.3))
    data = tree.data
    title = _("A decision tree for {target}, from {table}", target=data.name_of(data.target.column), table=data.name)
    remarks = [" · ".join([title, *caveats(sandbox, data)])]
    if node is None:
        numbered = numbered_rules(tree)
        lines, rules = [line for line, _rule in numbered], [rule for _line, rule in numbered]
        remarks += _about_outputs(tree)
    else:
        lines, rules = [], [leaf_rule(tree, node)]
        remarks.append(rule_text(tree, rules[0]))

    features = sorted({feature for rule in rules for feature in rule.conditions})
    remarks[1:1] = leak_warnings(sandbox, features, part_of(progress, 0.3, 0.8))
    clauses = clauses_of(sandbox.filters) if node is not None else data.clauses_for_new_rows
    if clauses and node is None:
        remarks.append(_("The tree knows only the rows that pass the filter. Any other row gets no answer."))
    needed = with_their_inputs(data.table, [*features, *(clause.column for clause in clauses)])
    added = [index for index in needed if data.table.columns[index].formula]
    recipes: dict[int, CellRecipe] = {}
    for index in (index for index in needed if index not in added):
        progress(0.8 + 0.2 * len(recipes) / len(needed))
        _check_precision(data.table.columns[index], index, rules)
        recipes[index] = recipe_for(data.column(index))
    if any(recipe.column.ordered and not recipe.column.notation.is_known for recipe in recipes.values()):
        remarks.append(
            _(
                "This sandbox was saved without the way in which its cells were written, so the code reads only plain "
                "numbers and dates such as 2024-01-31. To read others, open the table from its own file."
            )
        )
    for clause in clauses:
        _check_filter_precision(data.table.columns[clause.column], clause)
    return Program(tree, rules, lines, recipes, remarks, added, clauses)


def _check_filter_precision(column: Column, clause: Clause) -> None:
    """Refuse a filter on numbers so long that, held as floats, other rows would pass it."""
    if column.origin:
        as_floats = replace(clause, filters=tuple(_in_floats(column, each) for each in clause.filters))
        if (as_floats.holds(column.values + float(column.origin)) != clause.holds(column.values)).any():
            raise UserError(
                _("The numbers in “{name}” have too many digits to calculate with.", name=column.name),
                _("Remove a condition first."),
            )


def _in_floats(column: Column, each: RowFilter) -> RowFilter:
    return each if each.value is None else replace(each, value=each.value + float(column.origin))


def _about_outputs(tree: TreeStats) -> list[str]:
    """Say what the leaf and the probability are, and how to use a tree that never predicts a rare event."""
    data, remarks = tree.data, [_("“leaf” is the line of the tree's rules that decides the row.")]
    if data.measure or data.event is None:
        return remarks
    event = data.classes.names[data.event]
    remarks.append(_("“probability” is the rate of “{event}” among the training rows of that leaf.", event=event))
    rates = tree.fitted.predictions[:, data.event]
    if data.event not in tree.verdicts[tree.leaves] and len(tree.leaves) > 1:
        remarks.append(
            _(
                "No leaf predicts “{event}”, which is rare. Take the rows with the highest probability instead: it "
                "reaches {highest}, against {overall} for all rows.",
                event=event,
                highest=percent(float(rates[tree.leaves].max())),
                overall=percent(float(rates[0])),
            )
        )
    return remarks


def _check_precision(column: Column, feature: int, rules: list[Rule]) -> None:
    """Refuse a cut that the code could not keep every row on the right side of, since it holds values as floats."""
    if column.kind is not Kind.DATE and not column.origin:
        return
    values = np.unique(column.values[column.known()])
    conditions = [rule.conditions[feature] for rule in rules if feature in rule.conditions]
    for cut in filter(math.isfinite, {cut for each in conditions for cut in (each.low, each.high)}):
        above = values[values.searchsorted(cut, "right") :]
        if not len(above):
            continue
        too_close = column.kind is Kind.DATE and above[0] - cut < _FINEST_TIME
        if too_close or code_value(column, above[0]) == code_value(column, cut):
            raise UserError(
                _("The tree cuts “{name}” more finely than the code could tell its values apart.", name=column.name),
                _("Ignore that column, or give it in a coarser unit."),
            )
