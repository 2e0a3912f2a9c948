"""Carrying the work over to a table that was read again, and saying what could not be carried, and why."""

from dataclasses import replace

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Kind, Table
from entropy_gui._sandbox.data.weights import weights_of
from entropy_gui._sandbox.edits.table_edits import checked, start
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import Edits, Holdout, Sandbox, Target, Weight
from entropy_gui._scoring.tree import Cuts, Groups, Node, Split

_MOST_CAUSES = 3


def carry_over(old: Sandbox, table: Table, target: int | None = None) -> tuple[Sandbox, list[str]]:
    """The same work on the new table, and its losses. Columns are matched by name, and categories by label."""
    return _Reload(old, table, target).carried()


class _Reload:
    def __init__(self, old: Sandbox, table: Table, target: int | None) -> None:
        self._old, self._table = old, table
        place = {column.name: i for i, column in enumerate(table.columns) if not column.ignored}
        self._moved = {i: place[column.name] for i, column in enumerate(old.table.columns) if column.name in place}
        self._target = self._moved.get(old.target.column) if target is None else target
        self._losses: list[str] = []
        # Why splits, and drafts, were lost: each cause once, the nearest to the root first.
        self._split_causes: dict[str, None] = {}
        self._draft_causes: dict[str, None] = {}

    def carried(self) -> tuple[Sandbox, list[str]]:
        old, table, new = self._old, self._table, self._with_roles()
        holdout = self._holdout()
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
            feature=self._moved.get(old.feature, -1),
            edits=Edits(),
            held_out_late=old.held_out_late or dealt_anew,
        )
        return checked(carried), self._losses

    def _cause(self, column: int, as_target: bool = False) -> str:
        """Why an old column cannot do what it did, or nothing if it can."""
        before = self._old.table.columns[column]
        if column not in self._moved:
            if any(other.name == before.name for other in self._table.columns):
                return _("“{name}” is now ignored", name=before.name)
            return _("the file no longer has a column “{name}”", name=before.name)
        if self._moved[column] == self._target and not as_target:
            return _("“{name}” is now the target", name=before.name)
        if (kind := self._table.columns[self._moved[column]].kind) is before.kind:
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

    def _value(self, column: int, value: float | None) -> float | None:
        if value is None:
            return None
        before, after = self._old.table.columns[column], self._table.columns[self._moved[column]]
        if after.ordered:
            return value + float(before.origin - after.origin)
        return after.labels.index(before.labels[int(value)]) if before.labels[int(value)] in after.labels else None

    def _with_roles(self) -> Sandbox:
        old, column = self._old, self._old.target.column
        chosen_anew = self._target != self._moved.get(column)
        cause = "" if chosen_anew else self._cause(column, as_target=True)
        same = not (chosen_anew or cause)
        score = old.score if same or not SCORES[old.score].measured else FOR_CLASSES
        held = None if old.holdout.column is None else self._moved.get(old.holdout.column)
        new = start(self._table, self._target, score, self._weight(), None if held == self._target else held)
        self._target = new.target.column
        if cause:
            name = self._table.columns[self._target].name
            self._losses.insert(0, _("The target was chosen anew, and is “{name}”: {cause}.", name=name, cause=cause))
        if not same:
            return new
        named = (old.target.threshold, old.target.event, old.target.tie_winner)
        for value in dict.fromkeys(named):
            if value is not None and self._value(column, value) is None:
                cause = self._value_cause(column, value)
                self._losses.append(_("The class that you chose is gone: {cause}.", cause=cause))
        values = (self._value(column, value) for value in named)
        return replace(new, target=Target(self._target, old.target.quantiles, old.target.swapped, *values))

    def _weight(self) -> Weight | None:
        if (weight := self._old.weight) is None:
            return None
        if cause := self._cause(weight.column):
            self._losses.append(_("Each row now counts once: {cause}.", cause=cause))
            return None
        try:
            weights_of(self._table.columns[self._moved[weight.column]], weight.counts, 0)
        except UserError as error:
            self._losses.append(_("Each row now counts once. {why}", why=error.headline))
            return None
        return replace(weight, column=self._moved[weight.column])

    def _holdout(self) -> Holdout:
        holdout, rows, cause = self._old.holdout, self._table.row_count, ""
        if holdout.column is not None and not (cause := self._cause(holdout.column)):
            if (value := self._value(holdout.column, holdout.value)) is not None:
                return replace(holdout, column=self._moved[holdout.column], value=value)
            cause = self._value_cause(holdout.column, holdout.value)
        elif holdout.rows and rows != self._old.table.row_count:  # a number means nothing among other rows
            cause = _("the number of rows has changed")
        if not cause:
            return replace(holdout, rows=tuple(row for row in holdout.rows if row < rows))
        self._losses.append(_("No rows are held out any more: {cause}.", cause=cause))
        return Holdout(seed=holdout.seed)

    def _split(self, split: Split, causes: dict[str, None]) -> tuple[Split | None, list[int]]:
        """The split on the new table, if there can be one, and which of its blocks remain."""
        if cause := self._cause(split.feature):
            causes[cause] = None
            return None, []
        index = self._moved[split.feature]
        before, after = self._old.table.columns[split.feature], self._table.columns[index]
        if isinstance(split, Cuts):
            cuts = tuple(cut + float(before.origin - after.origin) for cut in split.cuts)
            return Cuts(index, cuts, split.blanks), list(range(split.block_count))
        codes = {label: code for code, label in enumerate(after.labels)}
        groups = [tuple(codes[before.labels[c]] for c in group if before.labels[c] in codes) for group in split.groups]
        for was, group in zip(split.groups, groups, strict=True):
            if was and not group:
                causes[self._value_cause(split.feature, was[0])] = None
        return Groups(index, tuple(filter(None, groups)), split.blanks), [i for i, group in enumerate(groups) if group]

    def _node(self, node: Node) -> Node:
        """A branch whose values are all gone goes alone; its siblings stay."""
        drafts = tuple(draft for old in node.drafts if (draft := self._split(old, self._draft_causes)[0]))
        if node.split is None:
            return Node(drafts=drafts)
        split, blocks = self._split(node.split, self._split_causes)
        branches = blocks + [node.split.block_count] * node.split.blanks
        if not blocks or len(branches) < 2:
            return Node(drafts=drafts)
        return Node(split, tuple(self._node(node.children[branch]) for branch in branches), drafts)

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
