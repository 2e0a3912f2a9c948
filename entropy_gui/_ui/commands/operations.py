"""What the commands do to the sandbox, where that takes more than one plain edit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits import cut_edits, lab, mark_edits, table_edits, tree_edits
from entropy_gui._sandbox.state import Lab, Sandbox, Stage
from entropy_gui._scoring.multi_cut import BestCutsByK
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.scores import Score
from entropy_gui._ui.session.controller import Controller

MOST_CUTS_OFFERED = 12


def next_score(controller: Controller) -> None:
    scores = list(Score)
    controller.edit(replace, score=scores[(scores.index(controller.sandbox.score) + 1) % len(scores)])


def take_cuts(controller: Controller, k: int) -> None:
    if best_by_k := controller.best_by_k:
        cuts = best_by_k.cuts[min(k, len(best_by_k.cuts)) - 1]
        fewer = " " + _("More than {n} add nothing.", n=len(cuts)) if len(cuts) < k else ""
        controller.explain(
            lambda sandbox: (cut_edits.set_cuts(sandbox, cuts), cut_edits.exactness_remark(best_by_k) + fewer)
        )


def best_k(controller: Controller) -> None:
    """Two cuts at first; asked again, one more."""
    asked = controller.analysis

    def show(best_by_k: BestCutsByK) -> None:
        if controller.analysis.profile is asked.profile:
            controller.set_best_by_k(best_by_k)
            take_cuts(controller, max(2, len(asked.cuts)))

    if controller.best_by_k:
        take_cuts(controller, len(asked.cuts) % MOST_CUTS_OFFERED + 1)
    else:
        controller.edit_slowly(
            _("Finding the best cuts…"),
            lambda s, progress: cut_edits.best_cuts_by_k(s, MOST_CUTS_OFFERED, progress),
            show,
        )


def cut_by_mdl(controller: Controller) -> None:
    controller.edit_slowly(
        _("Cutting…"), cut_edits.cut_by_mdl, lambda found: controller.explain(lambda _sandbox: found)
    )


def split_here(controller: Controller) -> None:
    controller.edit(tree_edits.split_here)
    if controller.analysis.is_branching:
        controller.set_view(tree_below=True)


def grow(controller: Controller, depth: int | None) -> None:
    def take(grown: Sandbox) -> None:
        stuck = grown.root.splits_like(controller.sandbox.root)
        remark = _("Nothing to grow: every leaf is pure, deep enough, or cannot be separated.") if stuck else ""
        controller.explain(lambda _sandbox: (grown, remark))
        controller.set_view(
            stage=Stage.TREE if depth or controller.view.stage is Stage.LAB else controller.view.stage, tree_below=True
        )

    controller.edit_slowly(
        _("Growing the tree…"), lambda sandbox, progress: tree_edits.grow(sandbox, depth, progress), take
    )


def regrow(controller: Controller) -> None:
    controller.edit_slowly(_("Growing the tree…"), tree_edits.regrow, lambda grown: controller.edit(lambda _old: grown))


def delete_marks(controller: Controller) -> None:
    controller.edit(mark_edits.delete_marks, controller.selection.tolist())


def delete(controller: Controller) -> None:
    """The selected marks; failing those, the selected cut."""
    if len(controller.selection):
        delete_marks(controller)
    else:
        controller.edit(cut_edits.remove_cut)


def place_next_class(controller: Controller) -> None:
    order = controller.analysis.data.classes.order
    controller.set_placing(
        order[0 if controller.placing is None else (order.index(controller.placing) + 1) % len(order)]
    )


def nudge_mark(controller: Controller, direction: int) -> None:
    controller.edit(mark_edits.nudge_mark, int(controller.selection[0]), direction)


def step_row(controller: Controller, direction: int) -> None:
    rows, selection = controller.analysis.node_data.rows, controller.selection
    place = int(rows.searchsorted(selection[0])) + direction if len(selection) else min(direction, 0)
    controller.select([rows[place % len(rows)]])


def step_feature(controller: Controller, direction: int) -> None:
    order = controller.listed_features()
    controller.go(cut_edits.show_feature, order[(order.index(controller.sandbox.feature) + direction) % len(order)])


def step_node(controller: Controller, direction: int) -> None:
    paths = [path for path, _node in controller.sandbox.root.walk()]
    controller.enter(paths[(paths.index(controller.sandbox.path) + direction) % len(paths)])


def step_sideways(controller: Controller, direction: int, far: bool) -> None:
    """The left and right keys. `far` is with Shift."""
    analysis, stage, lit = controller.analysis, controller.view.stage, controller.lit
    if stage is Stage.LAB:
        bag = analysis.sandbox.lab
        controller.go(replace, lab=replace(bag, label=(bag.label + direction) % len(bag.counts)))
    elif stage is Stage.TREE:
        step_node(controller, direction)
    elif analysis.line:
        controller.edit(cut_edits.step_cut, direction, far)
    elif far and lit is not None and 0 <= lit + direction < analysis.block_count:
        controller.edit(cut_edits.swap_blocks, min(lit, lit + direction))
        controller.light(lit + direction)
    elif analysis.block_count and not far:
        controller.light(0 if lit is None else (lit + direction) % analysis.block_count)


def step_upright(controller: Controller, direction: int, far: bool) -> None:
    """The up (+1) and down keys: a bar in the lab, elsewhere the feature."""
    bag = controller.sandbox.lab
    if controller.view.stage is not Stage.LAB:
        step_feature(controller, -direction)
    elif far and bag.prediction:
        edit_lab(controller, lab.set_predicted(bag, bag.label, round(bag.prediction[bag.label] + direction * 0.05, 2)))
    else:
        edit_lab(
            controller,
            lab.set_count(bag, bag.label, bag.counts[bag.label] + direction * max(1, sum(bag.counts) // 100)),
        )


def join_with_next(controller: Controller) -> None:
    block = min(controller.lit or 0, controller.analysis.block_count - 2)
    controller.edit(cut_edits.join_blocks, block)
    controller.light(block)


def edit_lab(controller: Controller, changed: Lab) -> None:
    controller.edit(replace, lab=changed)


def _show_lab(controller: Controller, fill: Callable[[Sandbox], Sandbox]) -> None:
    try:
        edit_lab(controller, fill(controller.sandbox).lab)
    except UserError as error:
        controller.report(error)
    else:
        controller.set_view(stage=Stage.LAB)


def send_block(controller: Controller, block: int | None) -> None:
    _show_lab(controller, lambda sandbox: lab.send_block(sandbox, block))


def send_column(controller: Controller, index: int) -> None:
    _show_lab(controller, lambda sandbox: lab.send_column(sandbox, index))


def _converted(index: int, kind: Kind | None, sandbox: Sandbox, progress: Progress) -> Sandbox:
    from entropy_gui._files.reading import convert_column  # brings in polars

    column = replace(sandbox.table.columns[index], ignored=kind is None)
    if kind is not None and kind is not column.kind:
        column = convert_column(column, kind, sandbox.table.read_with)
    return Analysis(table_edits.replace_column(sandbox, index, column)).sandbox


def set_kind(controller: Controller, index: int, kind: Kind | None) -> None:
    """None ignores the column."""
    controller.edit_slowly(
        _("Converting…"), partial(_converted, index, kind), lambda new: controller.edit(lambda _old: new)
    )


def set_target(controller: Controller, index: int, quantiles: int | None = None) -> None:
    controller.edit(table_edits.set_target, index, quantiles)
    controller.follow_best()
