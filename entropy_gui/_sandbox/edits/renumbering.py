"""Keep the tree, the roles and the what-ifs when a table's rows, columns or categories get other numbers."""

import math
from collections.abc import Mapping

from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.matching import same_columns
from entropy_gui._sandbox.data.table import BLANK_CODE, Table
from entropy_gui._sandbox.references import Reference, moved
from entropy_gui._sandbox.state import NO_FEATURE, ON_STRIP, TARGET, Edits, Sandbox, Target, View
from entropy_gui._scoring.trees.tree import Cuts, Node, NodePath, Split


def view_on(table: Table, view: View, seen_on: Table) -> View:
    """Return a view of one table as it applies to another, so that it looks at the same columns or at none."""
    columns = same_columns(seen_on, table)
    return moved(view, lambda old: old._replace(column=columns[old.column]) if old.column in columns else None)


class Renumbering:
    """Move a sandbox's work to another table.

    `columns` and `rows` give the new number of each that remains, and None keeps the numbers. Categories go by label.
    """

    is_typed = True  # so a respelt category is still the same one, and a new one gets a branch

    def __init__(
        self,
        old: Sandbox,
        table: Table,
        columns: Mapping[int, int] | None = None,
        rows: Mapping[int, int] | None = None,
    ) -> None:
        self._old, self._table, self._rows = old, table, rows
        self.columns = {i: i for i in range(len(table.columns))} if columns is None else columns
        self._codes: dict[int, dict[int, int]] = {}

    def _alike(self, column: int | None) -> int | None:
        """Return the column's new number, if it is of the same kind as before."""
        if column is None or (new := self.columns.get(column)) is None:
            return None
        return new if self._table.columns[new].kind is self._old.table.columns[column].kind else None

    def _codes_of(self, column: int) -> dict[int, int]:
        if column not in self._codes:
            before, after = self._old.table.columns[column].labels, self._table.columns[self.columns[column]].labels
            known = set(before)
            exact = {label: code for code, label in enumerate(after)}
            # Of spellings that count as one value, the most common names it, and that may change.
            respelt = {label.casefold(): code for label, code in exact.items() if self.is_typed and label not in known}
            found = (exact.get(label, respelt.pop(label.casefold(), None)) for label in before)
            self._codes[column] = {old: new for old, new in enumerate(found) if new is not None}
        return self._codes[column]

    def value(self, column: int, value: float | None) -> float | None:
        if value is None or (new := self._alike(column)) is None:
            return None
        before, after = self._old.table.columns[column], self._table.columns[new]
        if before.ordered:
            return math.nan if math.isnan(value) else value + float(before.origin - after.origin)
        return value if value == BLANK_CODE else self._codes_of(column).get(int(value))

    def _row(self, row: int) -> int | None:
        if (added := row - self._old.table.row_count) >= 0:
            return self._table.row_count + added
        return row if self._rows is None else self._rows.get(row)

    def _remaining(self, rows: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(new for row in rows if (new := self._row(row)) is not None)

    def _edits(self) -> Edits:
        edits = self._old.edits
        cells = tuple(
            (self.columns[column], new_row, float(new))
            for column, row, value in edits.cells
            if (new_row := self._row(row)) is not None and (new := self.value(column, value)) is not None
        )
        added = edits.added if len(cells) >= edits.added else 0
        rows = self._table.row_count + added
        removed = tuple(row for row in self._remaining(edits.removed) if row < rows)
        return Edits(tuple(cell for cell in cells if cell[1] < rows), added, removed)

    def _reference(self, old: Reference) -> Reference | None:
        """Return a reference as it reads on the new table, or None if its column or one of its values is gone."""
        if old.declared is TARGET:
            return old  # a sandbox cannot be without one, so the caller replaces it
        if old.declared is ON_STRIP:
            return old._replace(column=self.columns.get(old.column, NO_FEATURE))
        column = self.columns.get(old.column) if old.declared.any_kind else self._alike(old.column)
        values = tuple(self.value(old.column, value) for value in old.values)
        if column is None or values.count(None) > old.values.count(None):
            return None
        return Reference(old.declared, column, values)

    def target(self) -> Target | None:
        """Return the target on the new table, or None if its column is gone or is of another kind."""
        target = self._old.target
        if (column := self._alike(target.column)) is None:
            return None
        threshold, event, tie = (
            self.value(target.column, value) for value in (target.threshold, target.event, target.tie_winner)
        )
        return replace(target, column=column, threshold=threshold, event=event, tie_winner=tie)

    def _split(self, split: Split) -> tuple[Split | None, list[int | None]]:
        """Return the split on the new table, and the old number of each of its branches (None for a new one)."""
        if (feature := self._alike(split.feature)) is None:
            return None, []
        blanks: list[int | None] = [split.block_count] if split.blanks else []
        if isinstance(split, Cuts):
            cuts = tuple(self.value(split.feature, cut) or 0.0 for cut in split.cuts)
            return replace(split, feature=feature, cuts=cuts), [*range(split.block_count), *blanks]
        codes = self._codes_of(split.feature)
        groups = [tuple(codes[code] for code in group if code in codes) for group in split.groups]
        branches: list[int | None] = [i for i, group in enumerate(groups) if group]
        if self.is_typed and set(map(len, split.groups)) == {1} and not self._old.limits.two_way:
            fresh = sorted(set(range(len(self._table.columns[feature].labels))) - set(codes.values()))
            groups += [(code,) for code in fresh]
            branches += [None] * len(fresh)
        kept = tuple(filter(None, groups))
        if groups and not kept:
            return None, []
        joined = split.blanks_join
        if joined is not None:  # if the block that the blanks joined is gone, they join the first
            joined = branches.index(joined) if joined in branches else 0
        return replace(split, feature=feature, groups=kept, blanks_join=joined), branches + blanks

    def _note_losses(self, node: Node) -> None:
        """Let a subclass look at each old node that still has a place in the tree, parents first."""

    def _node(self, node: Node) -> Node:
        """Return a subtree on the new table. A branch whose values are all gone is dropped, and its siblings stay."""
        self._note_losses(node)
        drafts = tuple(draft for old in node.drafts if (draft := self._split(old)[0]))
        split, branches = self._split(node.split) if node.split else (None, [])
        if len(branches) < 2:
            return Node(drafts=drafts)
        return Node(split, tuple(Node() if i is None else self._node(node.children[i]) for i in branches), drafts)

    def _path(self) -> NodePath:
        path = []
        for split, branch in self._old.conditions:
            if branch not in (branches := self._split(split)[1]):
                break
            path.append(branches.index(branch))
        return tuple(path)

    def sandbox(self) -> Sandbox:
        """Return the work on the new table, not yet checked. A target that is gone becomes the last column."""
        old, root = self._old, self._node(self._old.root)
        drawn_again = old.holdout.share > 0 and self._table.row_count != old.table.row_count
        new = moved(old, self._reference)
        return replace(
            new,
            table=self._table,
            target=self.target() or Target(len(self._table.columns) - 1),
            edits=self._edits(),
            holdout=replace(new.holdout, rows=self._remaining(old.holdout.rows)),
            root=root,
            held_out_late=old.held_out_late or (drawn_again and root.split is not None),
            path=root.nearest(self._path()),
            unpruned=old.unpruned and self._node(old.unpruned),
        )
