"""Carrying the work over to a table that was read again, and saying what could not be carried, and why."""

from dataclasses import replace

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Kind, Table
from entropy_gui._sandbox.data.weights import weights_of
from entropy_gui._sandbox.edits.renumbering import Renumbering
from entropy_gui._sandbox.edits.table_edits import checked, start
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import Edits, Holdout, Sandbox, Weight
from entropy_gui._scoring.trees.tree import Groups, Node, Split

_MOST_CAUSES = 3


def carry_over(old: Sandbox, table: Table, target: int | None = None) -> tuple[Sandbox, list[str]]:
    """The same work on the new table, and its losses. Columns are matched by name, and categories by label."""
    return _Reload(old, table, target).carried()


class _Reload(Renumbering):
    is_typed = False

    def __init__(self, old: Sandbox, table: Table, target: int | None) -> None:
        place = {column.name: i for i, column in enumerate(table.columns) if not column.ignored}
        moved = {i: place[column.name] for i, column in enumerate(old.table.columns) if column.name in place}
        super().__init__(old, table, moved)
        self._target = moved.get(old.target.column) if target is None else target
        self._losses: list[str] = []
        # Why splits, and drafts, were lost: each cause once, the nearest to the root first.
        self._split_causes: dict[str, None] = {}
        self._draft_causes: dict[str, None] = {}

    def carried(self) -> tuple[Sandbox, list[str]]:
        old, table, new = self._old, self._table, self._with_roles()
        holdout = self._kept_holdout()
        root = self._node(old.root)
        if self._split_causes:
            self._losses.append(self._tree_loss(root))
        told, unpruned = bool(self._split_causes), old.unpruned and self._node(old.unpruned)
        if self._split_causes and not told:
            cause = self._listed(self._split_causes)
            self._losses.append(_("Some pruned branches cannot be brought back: {cause}.", cause=cause))
        if self._draft_causes:
            self._losses.append(_("Some cuts or groups are gone: {cause}.", cause=self._listed(self._draft_causes)))
        if old.edits.rows:
            self._losses.append(_("The what-if edits are gone."))
        dealt_anew = holdout.share > 0 and (
            table.row_count != old.table.row_count or bool(old.weight and old.weight.counts and not new.weight)
        )
        if dealt_anew:
            self._losses.append(_("Other rows are held out now, since the number of rows has changed."))
        carried = replace(
            old,
            table=table,
            root=root,
            unpruned=unpruned,
            path=root.nearest(old.path[: self._unchanged_depth(root)]),
            target=new.target,
            score=new.score,
            weight=new.weight,
            holdout=holdout,
            feature=self.columns.get(old.feature, -1),
            edits=Edits(),
            held_out_late=old.held_out_late or dealt_anew,
        )
        return checked(carried), self._losses

    def _cause(self, column: int, as_target: bool = False) -> str:
        """Why an old column cannot do what it did, or nothing if it can."""
        before = self._old.table.columns[column]
        if column not in self.columns:
            if any(other.name == before.name for other in self._table.columns):
                return _("“{name}” is now ignored", name=before.name)
            return _("the file no longer has a column “{name}”", name=before.name)
        if self.columns[column] == self._target and not as_target:
            return _("“{name}” is now the target", name=before.name)
        if (kind := self._table.columns[self.columns[column]].kind) is before.kind:
            return ""
        return {
            Kind.NUMERIC: _("“{name}” is now read as numbers", name=before.name),
            Kind.DATE: _("“{name}” is now read as dates", name=before.name),
            Kind.CATEGORICAL: _("“{name}” is now read as categories", name=before.name),
        }[kind]

    def _value_cause(self, column: int, code: float) -> str:
        before = self._old.table.columns[column]
        return _("“{name}” no longer has the value “{value}”", name=before.name, value=before.labels[int(code)])

    @staticmethod
    def _listed(causes: dict[str, None]) -> str:
        return _("; ").join([*causes][:_MOST_CAUSES] + ["…"] * (len(causes) > _MOST_CAUSES))

    def _with_roles(self) -> Sandbox:
        old, column = self._old, self._old.target.column
        chosen_anew = self._target != self.columns.get(column)
        cause = "" if chosen_anew else self._cause(column, as_target=True)
        same = not (chosen_anew or cause)
        score = old.score if same or not SCORES[old.score].measured else FOR_CLASSES
        held = None if old.holdout.column is None else self.columns.get(old.holdout.column)
        new = start(self._table, self._target, score, self._weight(), None if held == self._target else held)
        self._target = new.target.column
        if cause:
            name = self._table.columns[self._target].name
            self._losses.insert(0, _("The target was chosen anew, and is “{name}”: {cause}.", name=name, cause=cause))
        if not same:
            return new
        for value in dict.fromkeys((old.target.threshold, old.target.event, old.target.tie_winner)):
            if value is not None and self.value(column, value) is None:
                cause = self._value_cause(column, value)
                self._losses.append(_("The class that you chose is gone: {cause}.", cause=cause))
        return replace(new, target=self.target() or new.target)

    def _weight(self) -> Weight | None:
        if (weight := self._old.weight) is None:
            return None
        if cause := self._cause(weight.column):
            self._losses.append(_("Each row now counts once: {cause}.", cause=cause))
            return None
        try:
            weights_of(self._table.columns[self.columns[weight.column]], weight.counts, 0)
        except UserError as error:
            self._losses.append(_("Each row now counts once. {why}", why=error.headline))
            return None
        return replace(weight, column=self.columns[weight.column])

    def _kept_holdout(self) -> Holdout:
        holdout, rows, cause = self._old.holdout, self._table.row_count, ""
        if holdout.column is not None and not (cause := self._cause(holdout.column)):
            if (value := self.value(holdout.column, holdout.value)) is not None:
                return replace(holdout, column=self.columns[holdout.column], value=value)
            cause = self._value_cause(holdout.column, holdout.value)
        elif holdout.rows and rows != self._old.table.row_count:  # a number means nothing among other rows
            cause = _("the number of rows has changed")
        if not cause:
            return replace(holdout, rows=tuple(row for row in holdout.rows if row < rows))
        self._losses.append(_("No rows are held out any more: {cause}.", cause=cause))
        return Holdout(seed=holdout.seed)

    def _split(self, split: Split) -> tuple[Split | None, list[int | None]]:
        return (None, []) if self._cause(split.feature) else super()._split(split)

    def _causes(self, split: Split) -> list[str]:
        """Why a split is gone, or some of its blocks are."""
        if cause := self._cause(split.feature):
            return [cause]
        groups, codes = split.groups if isinstance(split, Groups) else (), self._codes_of(split.feature).keys()
        return [self._value_cause(split.feature, group[0]) for group in groups if group and codes.isdisjoint(group)]

    def _note_losses(self, node: Node) -> None:
        self._draft_causes |= dict.fromkeys(cause for draft in node.drafts for cause in self._causes(draft))
        self._split_causes |= dict.fromkeys(self._causes(node.split) if node.split else ())

    def _tree_loss(self, root: Node) -> str:
        cause = self._listed(self._split_causes)
        if root.split is None:
            return _("The tree is gone: {cause}.", cause=cause)
        return _("The tree has lost branches: {cause}.", cause=cause)

    def _unchanged_depth(self, root: Node) -> int:
        """How far the way to the current node still means the same branches."""
        before, after = self._old.root, root
        for depth, branch in enumerate(self._old.path):
            if len(before.children) != len(after.children):
                return depth
            before, after = before.children[branch], after.children[branch]
        return len(self._old.path)
