"""Carry the work over to a table that was read again, and say what could not be carried, and why."""

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.data.added_columns import with_columns_added
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.matching import same_columns
from entropy_gui._sandbox.data.table import Kind, ReadOptions, Table
from entropy_gui._sandbox.data.weights import count_column, weights_of
from entropy_gui._sandbox.edits.held_out_rows import follow_held_out_rows
from entropy_gui._sandbox.edits.renumbering import Renumbering
from entropy_gui._sandbox.edits.table_edits import checked, start
from entropy_gui._sandbox.references import Reference, moved, without_role
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import TARGET, Edits, Sandbox, Weight
from entropy_gui._scoring.trees.tree import Groups, Node, Split

_MAX_CAUSES = 3


def carry_over(old: Sandbox, table: Table) -> tuple[Sandbox, list[str]]:
    """Return the same work on the new table, and a sentence on each thing that was lost.

    Columns are matched by name, categories by label, and held-out rows by their cells.
    """
    table, failures = with_columns_added(table, like=old.table)
    new, losses = _Reload(old, table).carried()
    return new, [*(sentences([error.headline, error.advice]) for error in failures), *dict.fromkeys(losses)]


class _Reload(Renumbering):
    is_typed = False

    def __init__(self, old: Sandbox, table: Table) -> None:
        found = same_columns(old.table, table).items()
        # A column that was ignored all along may still filter the rows.
        in_use = {was: now for was, now in found if old.table.columns[was].ignored or not table.columns[now].ignored}
        super().__init__(old, table, in_use)
        self._target = in_use.get(old.target.column)
        self._losses: list[str] = []
        # Why splits, and drafts, were lost: each cause once, the nearest to the root first.
        self._split_causes: dict[str, None] = {}
        self._draft_causes: dict[str, None] = {}

    def carried(self) -> tuple[Sandbox, list[str]]:
        old, new = self._old, self._with_target(moved(self._old, self._reference))
        self._note_lost_choices()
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
        path = root.nearest(old.path[: self._unchanged_depth(root)])
        new = replace(new, root=root, unpruned=unpruned, path=path, edits=Edits())
        new, loss = follow_held_out_rows(old, new)
        if new.filters and not len(dataset_of(new).training):
            new = replace(new, filters=())
            self._losses.append(_("No row passes the filter any more, so all rows are in use."))
        return checked(new), [*self._losses, loss] if loss else self._losses

    def _reference(self, old: Reference) -> Reference | None:
        """Return a reference as it reads on the new table, and note why if it is lost."""
        new = super()._reference(old)
        if not old.declared.lost:
            return new
        cause = self._cause(old.column, as_target=not old.declared.role)
        if new is None and not cause:
            gone = next(value for value in old.values if value is not None and self.value(old.column, value) is None)
            cause = self._value_cause(old.column, gone)
        if not cause:
            return new
        self._losses.append(_(old.declared.lost, cause=cause))
        return None

    def _note_lost_choices(self) -> None:
        """Name the columns that the user ignored or gave a kind, and that are gone. They may have been renamed."""
        options = source.options if (source := self._table.source) else ReadOptions()
        present = {column.name for column in self._table.columns}
        for name in (each.name for each in self._old.table.columns if each.name not in present and not each.formula):
            if name in options.ignored:
                self._losses.append(_("The file no longer has the column “{name}”, which you ignored.", name=name))
            elif name in dict(options.kinds):
                self._losses.append(_("The file no longer has the column “{name}”, whose type you chose.", name=name))

    def _cause(self, column: int, as_target: bool = False) -> str:
        """Return why an old column cannot do what it did, or nothing if it can."""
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
        listed = list(causes)
        return _("; ").join([*listed[:_MAX_CAUSES], "…"] if len(listed) > _MAX_CAUSES else listed)

    def _with_target(self, new: Sandbox) -> Sandbox:
        """Put the sandbox on the new table, with the old target if that still fits and with a guess if not."""
        old, column = self._old, self._old.target.column
        counts = count_column(self._table) if self._table.read_with.class_counts else None
        if counts is not None and not old.table.read_with.class_counts:
            self._target = counts - 1  # in a stacked table, the classes stand just before their counts
        chosen_again = self._target != self.columns.get(column)
        cause = "" if chosen_again else self._cause(column, as_target=True)
        same = not (chosen_again or cause)
        score = old.score if same or not SCORES[old.score].measured else FOR_CLASSES
        weight = self._usable(new.weight)
        if not same and counts is not None:  # its rows mean nothing without their counts
            weight = Weight(counts, counts=True)
        started = start(self._table, self._target, score, weight, new.holdout.column)
        self._target = started.target.column
        new = replace(new, table=self._table, target=started.target, score=started.score, weight=weight)
        new = without_role(new, self._target, but=TARGET)
        if cause:
            name = self._table.columns[self._target].name
            self._losses.insert(0, _("The target was chosen again, and is “{name}”: {cause}.", name=name, cause=cause))
        if not same:
            return new
        for value in dict.fromkeys((old.target.threshold, old.target.event, old.target.tie_winner)):
            if value is not None and self.value(column, value) is None:
                cause = self._value_cause(column, value)
                self._losses.append(_("The class that you chose is gone: {cause}.", cause=cause))
        return replace(new, target=self.target() or new.target)

    def _usable(self, weight: Weight | None) -> Weight | None:
        """Return the weight, unless its column now holds numbers that cannot weigh rows."""
        try:
            if weight:
                weights_of(self._table.columns[weight.column], weight.counts, 0)
        except UserError as error:
            self._losses.append(_("Each row now counts once. {why}", why=error.headline))
            return None
        return weight

    def _split(self, split: Split) -> tuple[Split | None, list[int | None]]:
        return (None, []) if self._cause(split.feature) else super()._split(split)

    def _causes(self, split: Split) -> list[str]:
        """Return why a split is gone, or some of its blocks are."""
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
        """Return how far the way to the current node still means the same branches."""
        before, after = self._old.root, root
        for depth, branch in enumerate(self._old.path):
            if len(before.children) != len(after.children):
                return depth
            before, after = before.children[branch], after.children[branch]
        return len(self._old.path)
