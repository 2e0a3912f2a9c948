"""Carrying the work over to a table that was read again."""

from dataclasses import replace

from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.edits.table_edits import checked, start, with_splits_carried
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import Edits, Holdout, Sandbox, Target
from entropy_gui._scoring.tree import Cuts, Groups, Split


def carry_over(old: Sandbox, table: Table, target: int | None = None) -> Sandbox:
    """The same work on a table that was read again. Columns are matched by name, and categories by label."""
    place = {column.name: i for i, column in enumerate(table.columns) if not column.ignored}
    moved = {i: place[column.name] for i, column in enumerate(old.table.columns) if column.name in place}
    target = moved.get(old.target.column) if target is None else target
    same_target = target is not None and target == moved.get(old.target.column)
    same_target = same_target and old.table.columns[old.target.column].kind is table.columns[target or 0].kind
    weight = replace(old.weight, column=moved[old.weight.column]) if old.weight and old.weight.column in moved else None
    score = old.score if same_target or not SCORES[old.score].measured else FOR_CLASSES
    new = start(table, target, score, weight if weight and weight.column != target else None)

    def carry_value(column: int, value: float | None) -> float | None:
        before, after = old.table.columns[column], table.columns[moved[column]]
        if value is None or before.kind is not after.kind:
            return None
        if after.ordered:
            return value + float(before.origin - after.origin)
        return after.labels.index(before.labels[int(value)]) if before.labels[int(value)] in after.labels else None

    def carry(split: Split) -> Split | None:
        index = moved.get(split.feature, new.target.column)
        before, after = old.table.columns[split.feature], table.columns[index]
        if index == new.target.column or before.kind is not after.kind:
            return None
        if isinstance(split, Cuts):
            return Cuts(index, tuple(cut + float(before.origin - after.origin) for cut in split.cuts), split.blanks)
        codes = {label: code for code, label in enumerate(after.labels)}
        groups = tuple(
            tuple(codes[before.labels[c]] for c in group if before.labels[c] in codes) for group in split.groups
        )
        return Groups(index, groups, split.blanks) if all(groups) else None

    if same_target:
        named = (old.target.threshold, old.target.event, old.target.tie_winner)
        values = (carry_value(old.target.column, value) for value in named)
        new = replace(new, target=Target(new.target.column, old.target.quantiles, old.target.swapped, *values))
    holdout, same_rows = old.holdout, table.row_count == old.table.row_count
    if holdout.column is not None:
        kept = holdout.column in moved and moved[holdout.column] != new.target.column
        value = carry_value(holdout.column, holdout.value) if kept else None
        holdout = (
            Holdout(seed=holdout.seed) if value is None else replace(holdout, column=moved[holdout.column], value=value)
        )
    elif holdout.rows:  # by number, which means nothing among other rows
        holdout = replace(holdout, rows=tuple(row for row in holdout.rows if same_rows and row < table.row_count))
    carried = replace(
        old.with_root(with_splits_carried(old.root, carry)),
        table=table,
        target=new.target,
        score=new.score,
        weight=new.weight,
        holdout=holdout,
        feature=moved.get(old.feature, -1),
        edits=Edits(),
        held_out_late=old.held_out_late or (not same_rows and holdout.share > 0),  # the seed now picks other rows
    )
    return checked(carried)
