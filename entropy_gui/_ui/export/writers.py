"""What an export is made from, and the makers that take more than a line."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import BinaryIO

from entropy_gui._errors import UsageError
from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.scene import Scenes
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.rules import rules
from entropy_gui._sandbox.text.working import MOST_WRITTEN_BLOCKS, WorkingStep, working
from entropy_gui._scoring.progress import Progress, unwatched


@dataclass(frozen=True)
class Subject:
    """What an export is made from."""

    sandbox: Sandbox
    view: View
    suffix: str = ""
    safe: bool = False  # the colour-blind-safe palette
    progress: Progress = unwatched
    scenes: Scenes = ()

    @cached_property
    def steps(self) -> list[WorkingStep]:
        return working(Analysis(self.sandbox), MOST_WRITTEN_BLOCKS)


def _picture_bytes(name: str, subject: Subject) -> bytes:
    from entropy_gui._ui.views.registry import all_views

    return all_views()[name].picture(Analysis(subject.sandbox), subject.view, subject.safe).encoded(subject.suffix)


def write_picture(name: str, file: BinaryIO, subject: Subject) -> None:
    file.write(_picture_bytes(name, subject))


def worked_page(subject: Subject, with_answers: bool) -> str:
    from entropy_gui._files.export.worked.parts import as_html  # slow to load, as are the findings
    from entropy_gui._files.export.worked.sheet import sheet

    sandbox = reveal(subject.sandbox)
    whole = replace(subject, sandbox=sandbox, view=replace(subject.view, zoom=(0.0, 1.0), rates=False), suffix=".svg")
    return as_html(sheet(sandbox, with_answers, subject.progress), lambda name: _picture_bytes(name, whole))


def findings(subject: Subject) -> str:
    from entropy_gui._files.export.findings import findings_html, findings_text

    return (findings_text if subject.suffix == ".txt" else findings_html)(subject.sandbox, subject.progress)


def rules_text(subject: Subject) -> str:
    if code := {".sql": sql_query, ".py": pandas_code}.get(subject.suffix):
        return code(subject.sandbox, progress=subject.progress)
    return "\n".join(rules(tree_stats_of(subject.sandbox, subject.progress))) + "\n"


def write_handout(with_answers: bool, file: BinaryIO, subject: Subject) -> None:
    from entropy_gui._ui.export.handout import handout  # brings in pyqtgraph

    if not subject.scenes:
        raise UsageError(_("There are no scenes to print."), _("Open an .entropy file that has scenes."))
    file.write(handout(subject.scenes, with_answers, subject.safe, subject.progress).encoded(".pdf"))
