"""Set up the sandbox that a request asks for. `set_up` names the steps, and lessons take the same ones."""

from typing import Literal

from entropy_gui._errors import UsageError
from entropy_gui._files import saved
from entropy_gui._files.applying import Applied, apply_tree
from entropy_gui._files.opening import Reader, table_from
from entropy_gui._files.settings.declared import Request
from entropy_gui._files.settings.effects import column_value, find_feature, weight_named
from entropy_gui._files.settings.values import named_kind, shortened
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.data.dataset import is_target_in_doubt
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.table import Column, Source, Table
from entropy_gui._sandbox.edits import cut_edits, pruning_edits, setting_edits, table_edits, tree_edits
from entropy_gui._sandbox.edits.finding_edits import on_most_informative_feature
from entropy_gui._sandbox.edits.practice_table import practice_table
from entropy_gui._sandbox.edits.presets import PRESETS, grow_as
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.scene import Scenes
from entropy_gui._sandbox.scores import FOR_CLASSES, SCORES
from entropy_gui._sandbox.state import Mode, Sandbox, Stage, View, Weight
from entropy_gui._sandbox.text.column_facts import column_facts_of
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.growing import DEEPEST

_SOON_COMPARED = 1_000  # columns; a wider table is shown first, and compared afterwards


class Opened(Frozen):
    """A sandbox that is ready to be shown, with what the user should be told about it."""

    sandbox: Sandbox
    view: View
    remarks: tuple[str, ...] = ()
    scenes: Scenes = ()
    applied: Applied | None = None  # for --apply; the window applies the tree itself, once that is on screen


def set_up(
    request: Request, progress: Progress = unwatched, read: Reader = table_from, for_window: bool = False
) -> Opened:
    """Open the request's data, apply its settings, and then build its cuts and its tree.

    In the window, a target of many numbers opens as a number. A report cuts it into classes, unless the score says not.
    """
    if request.is_for_practice_table and request.content and not request.grows:
        request = replace(request, grow=DEEPEST)  # an exercise or its answers need the whole tree
    opened = _open_data(request, part_of(progress, 0, 0.8), read)

    sandbox = with_settings(request, opened.sandbox)
    is_new_table = (request.source or request.table) and not request.saved_path
    if is_new_table and for_window and request.score is None and request.event is None and request.tie is None:
        sandbox = table_edits.with_number_as_it_is(sandbox)
    if is_new_table and request.feature is None:
        sandbox = table_edits.on_best_feature(sandbox, part_of(progress, 0.8, 0.9))
        is_explored = for_window and mode_of(sandbox, with_view(request, sandbox, opened.view)) is Mode.EXPLORE
        if is_explored and request.cuts is None and len(sandbox.table.columns) <= _SOON_COMPARED:
            sandbox = on_most_informative_feature(sandbox, part_of(progress, 0.9, 1))
            column_facts_of(sandbox)  # so that the window opens with its note on them

    on_strip, strip_remark = with_strip(request, sandbox, progress)
    sandbox, tree_remarks = with_tree(request, on_strip, progress)
    if request.feature is not None or request.cuts is not None:  # growing shows the root's split in their place
        sandbox = sandbox.with_node(replace(sandbox.node, drafts=on_strip.node.drafts))
        sandbox = replace(sandbox, feature=on_strip.feature)

    view = opened.view
    if request.content == "plane":
        view = replace(view, stage=Stage.PLANE)
    elif request.content == "columns":
        view = replace(view, stage=Stage.COLUMNS)
    elif request.grows or request.prune is not None:
        view = replace(view, stage=Stage.TREE)
    elif for_window and is_new_table and _asks_for_target(request, sandbox, view):
        view = replace(view, stage=Stage.COLUMNS)
    remarks = tuple(remark for remark in (*opened.remarks, strip_remark, *tree_remarks) if remark)
    applied = None
    if other := request.other_table:
        if sandbox.whole_tree.split is None and view.stage is not Stage.TREE:
            raise UsageError(_("There is no tree to apply."), _("Add --grow with a depth, or --prune auto."))
        applied = None if for_window else apply_tree(sandbox, other, progress, read)
    return Opened(sandbox, with_view(request, sandbox, view), remarks, opened.scenes, applied)


def _asks_for_target(request: Request, sandbox: Sandbox, view: View) -> bool:
    """Tell whether a table should open on the Columns view, which asks. Homework shows its entropies at once."""
    is_explored = (request.mode or mode_of(sandbox, view)) is Mode.EXPLORE
    return is_explored and request.feature is None and is_target_in_doubt(sandbox)


def _open_data(request: Request, progress: Progress, read: Reader) -> Opened:
    if request.saved_path:
        contents = saved.load_contents(request.saved_path, progress)
        return Opened(contents.sandbox, contents.view, contents.repairs, contents.scenes)
    table = read(_with_kinds(request.source, request), progress) if request.source else request.table
    if table:
        return Opened(start_on(table, request), View())
    if request.is_for_practice_table:
        return Opened(practice_table(request.seed or 0), View())
    return Opened(opening_strip(), View())


def _with_kinds(source: Source, request: Request) -> Source:
    """Tell the reader the kinds that were asked for, since only it sees that 3.10 is not written like 3.1."""
    kinds = (*source.options.kinds, *(named_kind(text) for text in request.kind))
    return replace(source, options=replace(source.options, kinds=kinds))


def start_on(table: Table, request: Request) -> Sandbox:
    """Start a sandbox on a newly read table. Columns that are given a role are kept out of the guess at the target."""
    for setting, value in request.given():
        if setting.effect.on_table:
            table = setting.effect.on_table(table, value)
    target = None if request.target is None else find_column(table, request.target)
    if any(find_column(table, name) == target for name in request.ignore):
        raise UsageError(_("The target cannot be ignored."), _("Choose another target."))
    is_by_time = any(sign in (request.holdout or "") for sign in (">=", "≥"))
    held_out = None if is_by_time else column_value(table, request.holdout or "")
    reserved = held_out.column if held_out else None
    return table_edits.start(table, target, request.score or FOR_CLASSES, _weight(request, table), reserved)


def _weight(request: Request, table: Table) -> Weight | Literal["recognise"] | None:
    if request.count is not None:
        return Weight(find_column(table, request.count), counts=True)
    return "recognise" if request.weight is None else weight_named(table, request.weight)


def with_settings(request: Request, sandbox: Sandbox) -> Sandbox:
    """Choose the target, and then apply each setting's effect on the sandbox."""
    target = sandbox.target.column if request.target is None else find_column(sandbox.table, request.target)
    if target != sandbox.target.column:
        measured = SCORES[request.score or FOR_CLASSES].measured
        sandbox = table_edits.set_target(sandbox, table_edits.default_target(sandbox.table, target, measured), measured)
    for setting, value in request.given():
        if setting.effect.on_sandbox:
            sandbox = setting.effect.on_sandbox(sandbox, value)
    return sandbox


def with_view(request: Request, sandbox: Sandbox, view: View) -> View:
    """Apply each setting's effect on the view."""
    for setting, value in request.given():
        if setting.effect.on_view:
            view = setting.effect.on_view(sandbox, view, value)
    return view


def with_strip(request: Request, sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Put the feature on the strip and cut it. The text is a remark on the cuts, and may be empty."""
    if request.feature is not None:
        sandbox = cut_edits.show_feature(sandbox, find_feature(sandbox, request.feature))
    if request.cuts is None:
        return sandbox, ""
    cuts, analysis = request.cuts, Analysis(sandbox)
    if not analysis.column.ordered and cuts in ("best", ""):
        return sandbox, ""  # a block for each value is already a categorical feature's best, and needs no cut
    if cuts == "mdl":
        return cut_edits.cut_by_mdl(sandbox, progress)
    if cuts in ("best", "best:1"):
        return cut_edits.go_to_best(cut_edits.set_cuts(sandbox, [])), ""
    if cuts.startswith("best:"):
        found = cut_edits.best_cuts_by_k(sandbox, int(cuts.removeprefix("best:")), progress)
        return cut_edits.set_cuts(sandbox, found.cuts[-1]), "" if found.exact else cut_edits.exactness_remark(found)
    cut_edits.line_of(analysis)  # refuses a categorical feature
    texts = cuts.split(",") if cuts else []
    return cut_edits.set_cuts(sandbox, [_cut_value(analysis.column, text) for text in texts]), ""


def _cut_value(column: Column, text: str) -> float:
    value = parse_value(column, text)
    if value is None:
        raise UsageError(
            _("“{text}” is not a valid value of “{name}”.", text=shortened(text), name=column.name),
            _("Give the cuts as 3.5,8.5 (dates as 2024-01-31), best, best:3 or mdl."),
        )
    return value


def with_tree(request: Request, sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, list[str]]:
    """Grow the tree and prune it. The texts are remarks on each of the two, and may be empty."""
    if request.prune in ("pre", "post") and not sandbox.holdout.is_on:
        raise UsageError(
            _("This way of pruning needs held-out rows to judge by."), _("Add --holdout 0.3, or use --prune auto.")
        )
    growing_remark = pruning_remark = ""
    if request.grow is not None:
        sandbox, growing_remark = tree_edits.grow(sandbox, request.grow, progress)
    elif request.algorithm is not None:
        sandbox, growing_remark = grow_as(sandbox, PRESETS[request.algorithm], progress)
    if request.prune == "auto":
        to_size = pruning_edits.prune_to_right_size if request.grows else pruning_edits.right_size
        sandbox, pruning_remark = to_size(sandbox, progress)
    elif request.prune is not None:
        if not request.grows and sandbox.whole_tree.split is None:
            raise UsageError(_("There is no tree to prune."), _("Add --grow with a depth."))
        sandbox = _pruned(sandbox, request.prune, progress)
    if request.algorithm is not None and request.blanks and request.blanks is not sandbox.blanks:
        # C4.5 always grows with its blanks shared out, so the choice holds for the finished tree.
        sandbox = setting_edits.set_blanks(sandbox, request.blanks)
    return sandbox, [growing_remark, pruning_remark]


def _pruned(sandbox: Sandbox, way: str, progress: Progress) -> Sandbox:
    if way in ("pre", "post"):
        before_growing = way == "pre"
        decisions = pruning_edits.held_out_decisions(sandbox, before_growing, progress)
        return pruning_edits.prune_as_decided(sandbox, decisions, before_growing)
    if way == "pessimistic":
        return pruning_edits.prune_pessimistically(sandbox, progress)[0]
    measure, amount = way.split(":")
    path = pruning_path(sandbox)
    step = path.step_for_alpha(float(amount)) if measure == "alpha" else path.step_for_leaves(int(float(amount)))
    return pruning_edits.prune_to_step(sandbox, step)
