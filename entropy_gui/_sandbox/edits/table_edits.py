"""Starting a sandbox on a table, and changes to the table's roles that cuts and tree have to follow."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._i18n import _, later, nlater
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.data.classes import default_quantiles, has_many_values
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.roles import guess_class_column, only_value
from entropy_gui._sandbox.data.table import Column, Note, Table
from entropy_gui._sandbox.state import Cuts, Edits, Groups, Node, Sandbox, Split, Target
from entropy_gui._scoring.progress import Progress, unwatched


def find_column(table: Table, name: str) -> int:
    """By name or, failing that, by 1-based position."""
    names = [{column.name, _(column.name) if table.built_in else column.name} for column in table.columns]
    for matches in (
        [i for i, known in enumerate(names) if name in known],
        [i for i, column in enumerate(table.columns) if name == str(column.position)],
        [i for i, known in enumerate(names) if name.strip().casefold() in map(str.casefold, known)],
    ):
        if len(matches) == 1:
            return matches[0]
    listed = ", ".join(column.name for column in table.columns[:30]) + (", …" if len(names) > 30 else "")
    raise UserError(_("There is no column “{name}”.", name=name), _("The columns are: {names}", names=listed))


def _checked(sandbox: Sandbox) -> Sandbox:
    """Refuse a state that cannot be scored, and keep the strip on a column that is still a feature."""
    data = dataset_of(sandbox)
    name = data.name_of(sandbox.target.column)
    if not data.features:
        raise UserError(_("The table needs a feature beside its class column, “{name}”.", name=name))
    present = np.unique(data.classes.of_row[data.classes.of_row >= 0]) if len(data.classes.names) < 2 else None
    if present is not None:
        headline = _("The class column, “{name}”, is blank in every row.", name=name)
        if len(present):
            headline = _(
                "The class column, “{name}”, has a single class: “{value}”.", name=name, value=data.classes.names[0]
            )
        raise UserError(headline, _("Splitting needs two classes or more. Choose another class column."))
    if sandbox.feature in data.features:
        return sandbox
    return replace(sandbox, feature=min(data.features, key=data.is_identifier), selected=0)


def on_best_feature(sandbox: Sandbox, progress: Progress = unwatched) -> Sandbox:
    ranking = node_data_of(sandbox).ranking(sandbox.score, progress)
    best = next((worth for worth in ranking if worth.separates and not worth.identifier), ranking[0])
    return replace(sandbox, feature=best.feature, selected=0)


def start(table: Table, target: int | None = None) -> Sandbox:
    if sum(not column.ignored for column in table.columns) < 2:
        raise UserError(_("The table needs a class column and a feature."), _("Ignore fewer columns."))
    target = guess_class_column(table) if target is None else target
    return _checked(Sandbox(table, Target(target, default_quantiles(table.columns[target])), feature=-1))


def _mapped(node: Node, carry: Callable[[Split], Split | None]) -> Node:
    """The tree with each split carried over. It is pruned where one cannot be."""
    drafts = tuple(carried for carried in map(carry, node.drafts) if carried)
    split = carry(node.split) if node.split else None
    return Node(split, tuple(_mapped(child, carry) for child in node.children) if split else (), drafts)


def set_target(sandbox: Sandbox, column: int, quantiles: int | None = None) -> Sandbox:
    """The tree stays, but for the nodes that split on the new class column."""
    if quantiles is None:
        quantiles = default_quantiles(sandbox.table.columns[column])
    root = _mapped(sandbox.root, lambda split: None if split.feature == column else split)
    return _checked(replace(sandbox.with_root(root), target=Target(column, quantiles)))


def replace_column(sandbox: Sandbox, index: int, column: Column) -> Sandbox:
    """The column has another kind now, or is ignored, or no longer."""
    table = sandbox.table
    same_kind = column.kind is table.columns[index].kind
    if index == sandbox.target.column and column.ignored:
        raise UserError(_("The class column cannot be ignored."), _("Choose another class column."))
    if not same_kind and any(cell[0] == index for cell in sandbox.edits.cells):
        raise UserError(_("“{name}” has what-if edits.", name=column.name), _("Revert them before changing its type."))
    columns = (*table.columns[:index], column, *table.columns[index + 1 :])
    source = table.source
    if source:  # so that Reload reads it the same way
        kinds = dict(source.options.kinds) | ({} if same_kind else {column.position: column.kind})
        ignored = tuple(other.position for other in columns if other.ignored)
        source = replace(source, options=replace(source.options, kinds=tuple(kinds.items()), ignored=ignored))
    root = _mapped(sandbox.root, lambda split: None if split.feature == index else split)
    target = Target(index, default_quantiles(column)) if index == sandbox.target.column else sandbox.target
    return _checked(
        replace(sandbox.with_root(root), table=replace(table, columns=columns, source=source), target=target)
    )


def carry_over(old: Sandbox, table: Table, target: int | None = None) -> Sandbox:
    """The same work on a table that was read again. Columns are matched by name, and categories by label."""
    place = {column.name: i for i, column in enumerate(table.columns) if not column.ignored}
    moved = {i: place[column.name] for i, column in enumerate(old.table.columns) if column.name in place}
    new = start(table, moved.get(old.target.column) if target is None else target)

    def carry(split: Split) -> Split | None:
        index = moved.get(split.feature, new.target.column)
        before, after = old.table.columns[split.feature], table.columns[index]
        if index == new.target.column or before.kind is not after.kind:
            return None
        if isinstance(split, Cuts):
            return Cuts(index, tuple(cut + float(before.origin - after.origin) for cut in split.cuts))
        codes = {label: code for code, label in enumerate(after.labels)}
        groups = tuple(
            tuple(codes[before.labels[c]] for c in group if before.labels[c] in codes) for group in split.groups
        )
        return Groups(index, groups) if all(groups) else None

    same_target = moved.get(old.target.column) == new.target.column
    if same_target and old.table.columns[old.target.column].kind is table.columns[new.target.column].kind:
        new = replace(new, target=replace(old.target, column=new.target.column))
    carried = replace(old, table=table, target=new.target, feature=moved.get(old.feature, -1), edits=Edits())
    if table.row_count != old.table.row_count:  # the seed now picks other rows
        carried = replace(carried, held_out_late=True)
    return _checked(carried.with_root(_mapped(old.root, carry)))


def notes_of(sandbox: Sandbox) -> list[Note]:
    """What was guessed or left out, by the reader and by the choice of class."""
    data = dataset_of(sandbox)
    column = data.column(sandbox.target.column)
    notes = list(sandbox.table.notes)
    if blank := data.blank_class_rows:
        notes.append(
            Note(nlater("{n} row has no class and is left out.", "{n} rows have no class and are left out.", blank))
        )
    if sandbox.target.quantiles == 2:
        notes.append(Note(later("The class column, “{name}”, is cut at its median.", name=column.name), "target"))
    elif sandbox.target.quantiles:
        text = later(
            "The class column, “{name}”, is cut into {n} quantiles.", name=column.name, n=len(data.classes.names)
        )
        notes.append(Note(text, "target"))
    elif len(data.classes.names) > 2 and has_many_values(column):
        text = later(
            "Each of the {n} numbers in “{name}” is a class. They can be cut at the median instead.",
            name=column.name,
            n=len(data.classes.names),
        )
        notes.append(Note(text, "target"))
    last = len(sandbox.table.columns) - 1
    if last in data.features and only_value(sandbox.table.columns[last]):
        text = later(
            "The last column, “{name}”, has a single value, so it cannot be the class.", name=data.name_of(last)
        )
        notes.append(Note(text, "target"))
    if names := [data.name_of(feature) for feature in data.features if data.is_identifier(feature)]:
        text = nlater(
            "{names} is an identifier: it is listed last and never chosen automatically.",
            "{names} are identifiers: they are listed last and never chosen automatically.",
            len(names),
            names=", ".join(names[:6]) + (", …" if len(names) > 6 else ""),
        )
        notes.append(Note(text))
    return notes
