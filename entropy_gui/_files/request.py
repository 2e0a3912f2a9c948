"""The sandbox that the command line asks for."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files import saved
from entropy_gui._files.opening import Reader, table_from
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.table import Source, Table
from entropy_gui._sandbox.edits import cut_edits, pruning_edits, setting_edits, table_edits, tree_edits
from entropy_gui._sandbox.edits.practice_table import practice_table
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.scene import Scenes
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import Holdout, Sandbox, Stage, View, Weight
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.growing import DEEPEST


@dataclass(frozen=True)
class Request:
    """The options, by their names on the command line. What is None is left as the file or the guess has it."""

    source: Source | None = None
    target: str | None = None
    feature: str | None = None
    cuts: str | None = None
    grow: int | None = None
    score: str | None = None
    weight: str | None = None
    count: str | None = None
    ignore: tuple[str, ...] = ()
    blanks: Blanks | None = None
    min_leaf: str | None = None
    binary: bool = False
    holdout: str | None = None
    seed: int | None = None
    tie: str | None = None
    event: str | None = None
    prune: str | None = None
    pairs: bool = False
    content: str | None = None
    against: str | None = None
    table: Table | None = None  # read already, in place of a source

    @property
    def deals_a_table(self) -> bool:
        """With no table and no rows to hold out, a seed can only mean a practice table."""
        return self.seed is not None and not (self.source or self.table or self.holdout)

    @property
    def saved_path(self) -> Path | None:
        return Path(self.source.path) if self.source and saved.is_saved(Path(self.source.path)) else None


@dataclass(frozen=True)
class Opened:
    sandbox: Sandbox
    view: View
    remarks: tuple[str, ...] = ()
    scenes: Scenes = ()


def set_up(request: Request, progress: Progress = unwatched, read: Reader = table_from) -> Opened:
    sandbox, view, remarks = opening_strip(), View(), []
    if request.deals_a_table:
        sandbox = practice_table(request.seed or 0)
        request = replace(request, grow=DEEPEST if request.grow is None and request.content else request.grow)
    scenes: Scenes = ()
    if request.saved_path:
        sandbox, view, scenes = saved.load_contents(request.saved_path, part_of(progress, 0, 0.8))
    table = (
        read(request.source, part_of(progress, 0, 0.8)) if request.source and not request.saved_path else request.table
    )
    sandbox = _started(request, table) if table else _with_roles(request, sandbox)
    sandbox = _with_settings(request, sandbox)
    if request.feature is not None:
        sandbox = cut_edits.show_feature(sandbox, _feature(sandbox, request.feature))
    elif table:
        sandbox = table_edits.on_best_feature(sandbox, part_of(progress, 0.8, 1))
    if request.cuts is not None:
        sandbox, remark = _with_cuts(sandbox, request.cuts, progress)
        remarks.append(remark)
    if request.grow is not None or request.prune is not None:
        on_strip, view = sandbox, replace(view, stage=Stage.TREE)
        sandbox, more = _with_tree(request, sandbox, progress)
        remarks += more
        if request.feature is not None or request.cuts is not None:  # the strip keeps what was asked for
            sandbox = replace(
                sandbox.with_node(replace(sandbox.node, drafts=on_strip.node.drafts)), feature=on_strip.feature
            )
    if request.content == "plane" or request.against is not None:
        against = view.against if request.against is None else _feature(sandbox, request.against)
        view = replace(view, stage=Stage.PLANE, against=against)
    return Opened(sandbox, view, tuple(filter(None, remarks)), scenes)


def _feature(sandbox: Sandbox, name: str) -> int:
    if (feature := find_column(sandbox.table, name)) not in dataset_of(sandbox).features:
        raise UserError(
            _(
                "“{name}” is the target, is ignored or has another role, so it is no feature.",
                name=sandbox.table.columns[feature].name,
            ),
            _("Name another feature, or choose the target with --target."),
        )
    return feature


def _weight(request: Request, table: Table) -> Weight | Literal["recognise"] | None:
    if request.count is not None:
        return Weight(find_column(table, request.count), counts=True)
    if request.weight is None:
        return "recognise"
    return None if request.weight == "none" else Weight(find_column(table, request.weight))


def _held_out_value(request: Request, table: Table) -> tuple[int, str] | None:
    """The column and the value of COLUMN=VALUE. Either may hold an = of its own."""
    text = request.holdout or ""
    parts = [(text[:i], text[i + 1 :]) for i, letter in enumerate(text) if letter in "=＝"]
    names = {column.name for column in table.columns}
    name, value = next((part for part in parts if part[0] in names), parts[0] if parts else ("", ""))
    return (find_column(table, name), value) if parts else None


def _started(request: Request, table: Table) -> Sandbox:
    """Columns that are given a role are kept out of the guess at the target."""
    ignored = {find_column(table, name) for name in request.ignore}
    target = None if request.target is None else find_column(table, request.target)
    if target in ignored:
        raise UsageError(_("The target cannot be ignored."), _("Choose another target."))
    for index in ignored:
        table = table_edits.with_column(table, index, replace(table.columns[index], ignored=True))
    held = _held_out_value(request, table)
    return table_edits.start(
        table, target, request.score or FOR_CLASSES, _weight(request, table), held[0] if held else None
    )


def _with_roles(request: Request, sandbox: Sandbox) -> Sandbox:
    """For a sandbox that has its roles already."""
    table = sandbox.table
    if request.target is not None and (column := find_column(table, request.target)) != sandbox.target.column:
        measured = SCORES[request.score or FOR_CLASSES].measured
        sandbox = table_edits.set_target(sandbox, table_edits.default_target(table, column, measured), measured)
    for index in (find_column(table, name) for name in request.ignore):
        sandbox = table_edits.replace_column(sandbox, index, replace(table.columns[index], ignored=True))
    if (weight := _weight(request, table)) != "recognise":
        sandbox = setting_edits.set_weight(sandbox, weight)
    return setting_edits.set_score(sandbox, request.score) if request.score else sandbox


def _with_settings(request: Request, sandbox: Sandbox) -> Sandbox:
    if request.seed is not None:
        sandbox = setting_edits.hold_out(sandbox, replace(sandbox.holdout, seed=request.seed))
    if held := _held_out_value(request, sandbox.table):
        sandbox = setting_edits.hold_out_value(sandbox, *held)
    elif request.holdout is not None:
        share = _number(request.holdout.removesuffix("%")) / (100 if request.holdout.endswith("%") else 1)
        if not 0 <= share < 1:
            raise UsageError(
                _("“{text}” is no share to hold out.", text=request.holdout),
                _("Give --holdout as 0.3, 30% or COLUMN=VALUE."),
            )
        sandbox = setting_edits.hold_out(sandbox, Holdout(share, sandbox.holdout.seed))
    if request.blanks:
        sandbox = setting_edits.set_blanks(sandbox, request.blanks)
    if request.min_leaf is not None or request.binary:
        limits = (
            sandbox.limits if request.min_leaf is None else setting_edits.parse_least(request.min_leaf, sandbox.limits)
        )
        sandbox = setting_edits.set_limits(sandbox, replace(limits, two_way=limits.two_way or request.binary))
    if request.tie is not None:
        sandbox = setting_edits.set_tie_winner(sandbox, setting_edits.find_class(sandbox, request.tie))
    if request.event is not None:
        sandbox = setting_edits.set_event(sandbox, setting_edits.find_class(sandbox, request.event))
    return sandbox


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _with_tree(request: Request, sandbox: Sandbox, progress: Progress) -> tuple[Sandbox, list[str]]:
    way, _colon, amount = (request.prune or "").partition(":")
    number, remark = _number(amount), ""
    sized = (way == "alpha" and number >= 0) or (way == "leaves" and number >= 1 and number.is_integer())
    if request.prune not in (None, "pre", "post", "auto") and not sized:
        raise UsageError(
            _("“{text}” is no way to prune.", text=request.prune),
            _("Give --prune as pre, post, alpha:0.01, leaves:8 or auto."),
        )
    if way in ("pre", "post") and not sandbox.holdout.is_on:
        raise UsageError(
            _("This way of pruning needs held-out rows to judge by."), _("Add --holdout 0.3, or use --prune auto.")
        )
    if request.grow is not None:
        sandbox, remark = tree_edits.grow(sandbox, request.grow, progress)
    elif way != "auto" and sandbox.whole_tree.split is None:
        raise UsageError(_("There is no tree to prune."), _("Add --grow with a depth."))
    if sized:
        path = pruning_path(sandbox)
        step = path.step_for_alpha(number) if way == "alpha" else path.step_for_leaves(int(number))
        sandbox = pruning_edits.prune_to_step(sandbox, step)
    elif way == "auto":
        sandbox, outcome = pruning_edits.right_size(sandbox, progress, grow_first=request.grow is None)
        return sandbox, [remark, outcome]
    elif way:
        decisions = pruning_edits.held_out_decisions(sandbox, way == "pre", progress)
        sandbox = pruning_edits.prune_as_decided(sandbox, decisions, way == "pre")
    return sandbox, [remark]


def _with_cuts(sandbox: Sandbox, cuts: str, progress: Progress) -> tuple[Sandbox, str]:
    column = Analysis(sandbox).column
    if not column.ordered and cuts == "best":
        return sandbox, ""  # one block per value is already a categorical feature's best
    if cuts == "mdl":
        return cut_edits.cut_by_mdl(sandbox, progress)
    if cuts in ("best", "best:1"):
        return cut_edits.go_to_best(cut_edits.set_cuts(sandbox, [])), ""
    if cuts.startswith("best:"):
        best_by_k = cut_edits.best_cuts_by_k(sandbox, int(cuts.removeprefix("best:")), progress)
        return cut_edits.set_cuts(sandbox, best_by_k.cuts[-1]), "" if best_by_k.exact else cut_edits.exactness_remark(
            best_by_k
        )
    cut_edits.line_of(Analysis(sandbox))
    values = []
    for text in cuts.split(","):
        if (value := parse_value(column, text)) is None:
            raise UsageError(
                _("“{text}” is no value of “{name}”.", text=text, name=column.name),
                _("Give --cuts as 3.5,8.5 (dates as 2024-01-31), best, best:3 or mdl."),
            )
        values.append(value)
    return cut_edits.set_cuts(sandbox, values), ""
