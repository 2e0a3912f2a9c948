"""Choose the target, the weight and the score of a typed table, which must be scorable after every entry."""

from collections.abc import Iterator
from contextlib import suppress

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.weights import count_column
from entropy_gui._sandbox.edits.renumbering import Renumbering
from entropy_gui._sandbox.edits.table_edits import checked, default_target, without_feature
from entropy_gui._sandbox.references import references_in
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import TARGET, Holdout, Sandbox, Target, Weight


def _free_columns(sandbox: Sandbox) -> list[int]:
    taken = {each.column for each in references_in(sandbox) if each.declared.role and each.declared is not TARGET}
    return [i for i, column in enumerate(sandbox.table.columns) if not column.ignored and i not in taken]


def target_is_chosen(sandbox: Sandbox) -> bool:
    """Return whether the user has settled on the target, by choosing it or by building a tree for it."""
    grid = sandbox.table.grid
    return (
        bool(grid and grid.target_chosen)
        or sandbox.target.column != _free_columns(sandbox)[-1]
        or sandbox.root.split is not None
    )


def _candidates(sandbox: Sandbox, wanted: Target | None) -> Iterator[Sandbox]:
    """Yield the sandbox with the roles that are wanted, and then with more and more of them given up."""
    for_classes = FOR_CLASSES if SCORES[sandbox.score].measured else sandbox.score
    plain = replace(sandbox, weight=None, holdout=Holdout(seed=sandbox.holdout.seed))
    if wanted:
        for target, score in ((wanted, sandbox.score), (default_target(sandbox.table, wanted.column), for_classes)):
            for roles in (sandbox, replace(sandbox, weight=None), plain):
                yield replace(roles, target=target, score=score)
    for column in reversed(_free_columns(plain)):
        yield replace(plain, target=default_target(sandbox.table, column), score=for_classes)


def with_roles(old: Sandbox, renumbering: Renumbering) -> Sandbox:
    """Return the work on the table as it is now typed. Raise UserError only if no column can be the target."""
    new, carried = renumbering.sandbox(), renumbering.target()
    table, free = new.table, _free_columns(new)
    kept = renumbering.columns.get(old.target.column)
    chosen = target_is_chosen(old) and kept in free
    counts = count_column(table)
    if counts in free and new.weight is None and count_column(old.table) is None and not (chosen and counts == kept):
        new = replace(new, weight=Weight(counts, True))
        free = _free_columns(new)
    column = kept if chosen else free[-1] if free else None
    wanted = None if column is None else default_target(table, column)
    if wanted and carried and carried.column == column:
        usual = default_target(old.table, old.target.column)
        was_default = old.target.threshold is None and old.target.quantiles == usual.quantiles
        follows = was_default and not SCORES[old.score].measured
        wanted = replace(carried, quantiles=wanted.quantiles) if follows else carried
    elif SCORES[old.score].measured:
        new = replace(new, score=FOR_CLASSES)
    if table.grid:
        new = replace(new, table=replace(table, grid=replace(table.grid, target_chosen=chosen)))
    *candidates, last = _candidates(new, wanted)
    for candidate in candidates:
        with suppress(UserError):
            return _scorable(candidate)
    return _scorable(last)


def _scorable(sandbox: Sandbox) -> Sandbox:
    others = {i for i, column in enumerate(sandbox.table.columns) if column.ignored} | {sandbox.target.column}
    for column in others | ({sandbox.weight.column} if sandbox.weight else set()):
        sandbox = without_feature(sandbox, column)
    return checked(sandbox)


def choose_target_for_good(sandbox: Sandbox) -> Sandbox:
    """Keep the target where it is when columns are added."""
    table = sandbox.table
    if table.grid is None or table.grid.target_chosen:
        return sandbox
    return replace(sandbox, table=replace(table, grid=replace(table.grid, target_chosen=True)))
