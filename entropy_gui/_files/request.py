"""The sandbox that the command line asks for."""

from dataclasses import dataclass, replace
from pathlib import Path

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files import saved
from entropy_gui._files.opening import Reader, open_source, table_from
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.edits.table_edits import find_column, on_best_feature, set_target
from entropy_gui._sandbox.state import Sandbox, Stage, View
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.scores import Score


@dataclass(frozen=True)
class Request:
    source: Source | None = None
    target: str | None = None
    feature: str | None = None
    cuts: str | None = None
    grow: int | None = None
    score: Score | None = None

    @property
    def saved_path(self) -> Path | None:
        return Path(self.source.path) if self.source and saved.is_saved(Path(self.source.path)) else None


@dataclass(frozen=True)
class Opened:
    sandbox: Sandbox
    view: View
    remarks: tuple[str, ...] = ()


def set_up(request: Request, progress: Progress = unwatched, read: Reader = table_from) -> Opened:
    sandbox, view = opening_strip(), View()
    if request.source:
        sandbox, view = open_source(request.source, request.target, part_of(progress, 0, 0.8), read)
    table, remarks = sandbox.table, ""
    if request.target is not None and (target := find_column(table, request.target)) != sandbox.target.column:
        sandbox = set_target(sandbox, target)
    sandbox = replace(sandbox, score=request.score or sandbox.score)
    if request.feature is not None:
        feature = find_column(table, request.feature)
        if feature == sandbox.target.column or table.columns[feature].ignored:
            raise UserError(
                _("“{name}” is the class column or is ignored, so it is no feature.", name=table.columns[feature].name),
                _("Name another feature, or choose the class with --target."),
            )
        sandbox = cut_edits.show_feature(sandbox, feature)
    elif request.source and not request.saved_path:
        sandbox = on_best_feature(sandbox, part_of(progress, 0.8, 1))
    if request.cuts is not None:
        sandbox, remarks = _with_cuts(sandbox, request.cuts, progress)
    if request.grow is not None:
        sandbox, view = _grown(sandbox, request, progress), replace(view, stage=Stage.TREE)
    Analysis(sandbox)  # sorts the feature here, off the interface thread
    return Opened(sandbox, view, (remarks,) if remarks else ())


def _grown(sandbox: Sandbox, request: Request, progress: Progress) -> Sandbox:
    """The tree grows by itself; the strip keeps the feature and the cuts that were asked for."""
    grown = tree_edits.grow(sandbox, request.grow, progress)
    if request.feature is None and request.cuts is None:
        return grown
    return replace(grown.with_node(replace(grown.node, drafts=sandbox.node.drafts)), feature=sandbox.feature)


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
