"""Start a sandbox on a table, and change the roles of its columns so that the cuts and the tree follow."""

from collections.abc import Container
from typing import Literal

from entropy_gui._errors import UsageError, UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.data.added_columns import made_from, tied_to_target, with_columns_added
from entropy_gui._sandbox.data.classes import MAX_CLASSES, default_quantiles, is_measurement
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import Column, Role, Table
from entropy_gui._sandbox.data.target_guess import guess_target
from entropy_gui._sandbox.data.weights import count_column
from entropy_gui._sandbox.references import ColumnReference, references_in, without_role
from entropy_gui._sandbox.scores import FOR_CLASSES, FOR_NUMBERS, SCORES
from entropy_gui._sandbox.state import NO_FEATURE, TARGET, Sandbox, Target, Weight
from entropy_gui._sandbox.text.lists import listed
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.tree import Node


def _loosely(name: str) -> str:
    """Return a name without its case and its extra spaces, which reading a table removes."""
    return " ".join(name.split()).casefold()


def find_column(table: Table, name: str) -> int:
    """Find a column by its name or, failing that, by its 1-based position."""
    names = [{column.name, _(column.name) if table.built_in else column.name} for column in table.columns]
    for matches in (
        [i for i, known in enumerate(names) if name in known],
        [i for i, column in enumerate(table.columns) if name == str(column.position)],
        [i for i, known in enumerate(names) if _loosely(name) in map(_loosely, known)],
    ):
        if len(matches) == 1:
            return matches[0]
    present = listed((column.name for column in table.columns), 30, _(", "))
    raise UserError(_("There is no column “{name}”.", name=name), _("The columns are: {names}", names=present))


def default_target(table: Table, column: int, measured: bool = False) -> Target:
    """Return a column as a target. For classes, a column of many numbers is cut at its median."""
    return Target(column, 0 if measured else default_quantiles(table.columns[column]))


def _refuse_second_role(table: Table, column: int | None, taken: Container[int | None]) -> None:
    if column is not None and column in taken:
        name = table.columns[column].name
        raise UsageError(_("“{name}” has another role already.", name=name), _("Choose another column."))


def refuse_other_roles(sandbox: Sandbox, column: int | None, role: ColumnReference) -> None:
    """Refuse to give a column this role if it has another one."""
    others = (each for each in references_in(sandbox) if each.declared.role and each.declared is not role)
    _refuse_second_role(sandbox.table, column, {each.column for each in others})


def checked(sandbox: Sandbox) -> Sandbox:
    """Refuse a state that cannot be scored, and keep the strip on a column that is still a feature."""
    data = dataset_of(sandbox)
    name = data.name_of(sandbox.target.column)
    if not data.features:
        raise UserError(_("The table needs a feature beside its target, “{name}”.", name=name))
    if len(data.classes.names) < 2 and not data.measure:
        headline = _("The target, “{name}”, is blank in every row.", name=name)
        if (data.classes.of_row >= 0).any():
            headline = _("The target, “{name}”, has a single class: “{value}”.", name=name, value=data.classes.names[0])
        raise UserError(headline, _("Splitting needs two classes or more. Choose another target."))
    if data.weight and not (len(data.training) or len(data.held_out) or data.edits.removed):
        raise UserError(_("No row has both a target and a weight above 0."), _("Choose another column, or no weight."))
    for label in data.structure.labels:  # a new guess may have fallen on a column that the tree asks about
        sandbox = without_feature(sandbox, label)
    if sandbox.feature in data.features:
        return sandbox
    return replace(sandbox, feature=min(data.features, key=data.is_identifier), selected=0)


def on_best_feature(sandbox: Sandbox, progress: Progress = unwatched) -> Sandbox:
    """Put the best feature on the strip, passing over identifiers."""
    ranking = ranking_of(sandbox, progress)
    best = next((each for each in ranking if (each.separates or each.value) and not each.identifier), ranking[0])
    return replace(sandbox, feature=best.feature, selected=0)


def start(
    table: Table,
    target: int | None = None,
    score: str = FOR_CLASSES,
    weight: Weight | Literal["recognise"] | None = "recognise",
    reserved: int | None = None,
) -> Sandbox:
    """Start a sandbox on a table. `reserved` is a column that will get another role, and so is never the target."""
    if weight == "recognise":
        declared = next((i for i, column in enumerate(table.columns) if column.role is Role.WEIGHT), None)
        counts = count_column(table)
        weight = Weight(declared) if declared is not None else None if counts is None else Weight(counts, True)
        weight = None if weight and weight.column in (target, reserved) else weight
    taken = {reserved, weight.column if weight else None}
    if sum(not column.ignored and i not in taken for i, column in enumerate(table.columns)) < 2:
        raise UserError(_("The table needs a target and a feature."), _("Ignore fewer columns."))
    _refuse_second_role(table, target, taken)
    guessed = target is None
    if target is None:
        target = guess_target(table, taken, SCORES[score].measured).column
        if not (guess := table.columns[target]).ordered and len(guess.labels) > MAX_CLASSES:
            raise UserError(
                _(
                    "No column looks like a target: the likeliest, “{name}”, has {count} different values.",
                    name=guess.name,
                    count=len(guess.labels),
                ),
                _("A target has up to {most} classes, or is a number. Choose it by name.", most=MAX_CLASSES),
            )
    chosen = default_target(table, target, SCORES[score].measured)
    return checked(Sandbox(table, chosen, NO_FEATURE, score=score, weight=weight, target_guessed=guessed))


def without_feature(sandbox: Sandbox, column: int) -> Sandbox:
    """Remove from the tree the splits and cuts on a column that is no longer a feature."""

    def kept(node: Node) -> Node:
        drafts = tuple(draft for draft in node.drafts if draft.feature != column)
        if node.split is None or node.split.feature == column:
            return Node(drafts=drafts)
        return Node(node.split, tuple(map(kept, node.children)), drafts)

    in_tree = any(node.draft(column) for _path, node in sandbox.whole_tree.walk())
    return sandbox.with_root(kept(sandbox.root)) if in_tree else sandbox


def set_target(sandbox: Sandbox, target: Target, measured: bool) -> Sandbox:
    """Make a column the target. It loses any other role, and the score follows the kind of target."""
    same_kind = SCORES[sandbox.score].measured == measured
    for column in tied_to_target(sandbox.table, target.column):
        sandbox = without_feature(sandbox, column)
    changed = replace(
        without_feature(sandbox, target.column),
        target=target,
        target_guessed=False,
        score=sandbox.score if same_kind else FOR_NUMBERS if measured else FOR_CLASSES,
    )
    return checked(without_role(changed, target.column, but=TARGET))


def choose_target(sandbox: Sandbox, index: int) -> Sandbox:
    """Make a column the target: as a number if it has many different numbers, and otherwise as classes."""
    measured = is_measurement(sandbox.table.columns[index])
    return set_target(sandbox, default_target(sandbox.table, index, measured), measured)


def with_number_as_it_is(sandbox: Sandbox) -> Sandbox:
    """Explain a target of many different numbers by its variance, and not as classes."""
    index = sandbox.target.column
    if not is_measurement(sandbox.table.columns[index]):
        return sandbox
    try:
        return replace(choose_target(sandbox, index), target_guessed=sandbox.target_guessed)
    except UserError:  # its numbers are too large to be squared
        return sandbox


def replace_column(sandbox: Sandbox, index: int, column: Column) -> Sandbox:
    """Put in a column that is read in another way now, or is ignored, or no longer. Splits on it are removed."""
    table, before = sandbox.table, sandbox.table.columns[index]
    same_kind = (column.kind, column.labels) == (before.kind, before.labels)
    if index == sandbox.target.column and column.ignored:
        raise UserError(_("The target cannot be ignored."), _("Choose another target."))
    if not same_kind and any(cell[0] == index for cell in sandbox.edits.cells):
        raise UserError(_("“{name}” has what-if edits.", name=column.name), _("Revert them before changing its type."))
    if same_kind and not column.ignored and not before.ignored:  # only blanks differ, so roles and splits still hold
        return checked(replace(sandbox, table=with_column(table, index, column)))
    released = without_role(without_feature(sandbox, index), index, but=TARGET)
    changed = replace(released, table=with_column(table, index, column))
    return choose_target(changed, index) if index == sandbox.target.column else checked(changed)


def with_column(table: Table, index: int, column: Column) -> Table:
    """Return the table with another column in this place, and with a source that a reload will read the same way."""
    before, source = table.columns[index], table.source
    if before.formula and column.values is not before.values:
        raise UserError(
            _("“{name}” is calculated, so it is not read from the file.", name=before.name),
            _("Change the columns that it is made from."),
        )
    columns = (*table.columns[:index], column, *table.columns[index + 1 :])
    if source:
        kinds, missing = dict(source.options.kinds), dict(source.options.missing)
        if (column.kind, column.ignored) != (before.kind, before.ignored) and not column.ignored:
            kinds[column.name] = column.kind
        if column.missing != before.missing:
            missing[column.name] = column.missing
        options = replace(
            source.options,
            kinds=tuple(kinds.items()),
            missing=tuple(missing.items()),
            ignored=tuple(each.name for each in columns if each.ignored),
            never_identifiers=tuple(each.name for each in columns if each.never_identifier),
        )
        source = replace(source, options=options)
    changed = replace(table, columns=columns, source=source)
    if column.values is before.values or not made_from(table, index):
        return changed
    changed, failures = with_columns_added(changed, table)
    if failures:
        raise UserError(failures[0].headline, _("Remove it before changing how “{name}” is read.", name=before.name))
    return changed
