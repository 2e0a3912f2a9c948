"""The tree as SQL or as pandas code that runs on the file's own spellings."""

import math

import numpy as np

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files.export.code.as_written import as_written
from entropy_gui._files.export.code.cleaning import Cleaning, assumed_cleaning, cleaning_of, code_value, is_as_read
from entropy_gui._files.export.code.pandas_text import pandas_text
from entropy_gui._files.export.code.program import Program
from entropy_gui._files.export.code.sql_text import sql_text
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Rule, decision_list, leaf_rule
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.phrases import caveats
from entropy_gui._sandbox.text.rules import rule_text
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, part_of, unwatched


def sql_query(sandbox: Sandbox, node: int | None = None, progress: Progress = unwatched) -> str:
    """Every row with its leaf and prediction; or the rows that reach a node."""
    return sql_text(_program(sandbox, node, progress))


def pandas_code(sandbox: Sandbox, node: int | None = None, progress: Progress = unwatched) -> str:
    """Defines predict(table); or for a node select(table), which gives the rows that sql_query would."""
    return pandas_text(_program(sandbox, node, progress))


def _program(sandbox: Sandbox, node: int | None, progress: Progress) -> Program:
    if sandbox.blanks is Blanks.SHARE:
        raise UsageError(
            _("Blanks are shared out, so a row may end in several leaves at once, which this code cannot express."),
            _("Choose another treatment of blanks (--blanks stay, own or join)."),
        )
    tree = tree_stats_of(sandbox, part_of(progress, 0, 0.3))
    data = tree.data
    rules = decision_list(tree) if node is None else [leaf_rule(tree, node)]
    features = sorted({feature for rule in rules for feature in rule.conditions})
    for feature in features:
        _check_precision(data.table.columns[feature], feature, rules)
    cleanings, doubts = _cleanings(tree, features, part_of(progress, 0.3, 1))
    title = _("A decision tree for {target}, from {table}", target=data.name_of(data.target.column), table=data.name)
    about = [" · ".join([title, *caveats(sandbox, data)]), *([] if node is None else [rule_text(tree, rules[0])])]
    return Program(tree, rules, node is None, cleanings, about + doubts)


def _check_precision(column: Column, feature: int, rules: list[Rule]) -> None:
    """The code holds numbers as floats and dates to the second, which must keep every row on its side of every cut."""
    if column.kind is not Kind.DATE and not column.origin:
        return
    values = np.unique(column.values[column.known()])
    conditions = [rule.conditions[feature] for rule in rules if feature in rule.conditions]
    for cut in filter(math.isfinite, {cut for each in conditions for cut in (each.low, each.high)}):
        above = values[values.searchsorted(cut, "right") :]
        if len(above) and code_value(column, above[0]) == code_value(column, cut):
            raise UserError(
                _("The tree cuts “{name}” more finely than the code could tell its values apart.", name=column.name),
                _("Ignore that column, or give it in a coarser unit."),
            )


def _cleanings(tree: TreeStats, features: list[int], progress: Progress) -> tuple[dict[int, Cleaning], list[str]]:
    """By feature, and what the code's reader must be told of them."""
    table = tree.data.table
    written = as_written(table, features, progress) if features else {}
    if written is None or not all(is_as_read(table.columns[feature], written[feature]) for feature in features):
        warning = _(
            "NOT CHECKED against the file, which is no plain CSV, has changed or is not at hand. Names and values must "
            "be spelled as the window shows them, with plain numbers and dates as 2024-01-31."
        )
        cleanings = {feature: assumed_cleaning(tree.data.column(feature)) for feature in features}
        return cleanings, [] if table.built_in or table.scratch else [warning]
    cleanings = {feature: cleaning_of(table.columns[feature], written[feature]) for feature in features}
    return cleanings, [
        _(
            "Some cells of “{name}” are listed one by one. A new one written like them counts as blank.",
            name=column.name,
        )
        for each in cleanings.values()
        if (column := each.column).ordered and any(value is not None for value in each.listed.values())
    ]
