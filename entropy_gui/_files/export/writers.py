"""A writer turns a `Subject` into a file. These are the writers that take more than a line in the list of formats."""

from collections.abc import Callable
from typing import BinaryIO

from entropy_gui._errors import UsageError
from entropy_gui._files.applying import Applied, write_applied
from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._files.export.worked.parts import as_html, as_text
from entropy_gui._files.export.worked.sheet import sheet
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.scene import Scenes
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.phrases import only_rows_text
from entropy_gui._sandbox.text.rules import rules_in_words
from entropy_gui._sandbox.text.working import MAX_WRITTEN_BLOCKS, WorkingStep, working, working_text
from entropy_gui._scoring.arrays import Indices
from entropy_gui._scoring.progress import Progress, unwatched

# Drawing needs Qt, so the window's layer supplies it. It is given the name of a picture or a handout.
Draw = Callable[[str, "Subject"], bytes]


class Subject(Frozen):
    """A subject holds all that an export is made from."""

    sandbox: Sandbox
    view: View
    suffix: str = ""
    safe: bool = False  # the colour-blind-safe palette
    progress: Progress = unwatched
    scenes: Scenes = ()
    draw: Draw | None = None  # only the formats that paint need it
    applied: Applied | None = None  # another table with the tree's answers
    order: Indices | None = None  # of that table's rows, if they have been sorted

    def drawing(self, name: str) -> bytes:
        """Return a picture or a handout, in the file format that the suffix names."""
        assert self.draw is not None
        return self.draw(name, self)


def working_steps(sandbox: Sandbox) -> list[WorkingStep]:
    """Return the working of the blocks on the strip, after a line that names the filter if there is one."""
    analysis = Analysis(sandbox)
    steps, only = working(analysis, MAX_WRITTEN_BLOCKS), only_rows_text(analysis.data)
    return [WorkingStep(only, "", ""), *steps] if only else steps


def worked_text(sandbox: Sandbox) -> str:
    """Work the tree node by node, or the blocks on the strip if there is no tree."""
    if sandbox.whole_tree.split:
        return as_text(sheet(sandbox, with_answers=True))
    return working_text(working_steps(sandbox))


def exercise_text(sandbox: Sandbox) -> str:
    return as_text(sheet(sandbox, with_answers=False))


def worked_page(subject: Subject, with_answers: bool) -> str:
    """Return the exercise or its solution as an HTML page. Its pictures show the whole strip, however it is zoomed."""
    sandbox = reveal(subject.sandbox)
    whole = replace(subject, sandbox=sandbox, view=replace(subject.view, zoom=(0.0, 1.0), rates=False), suffix=".svg")
    return as_html(sheet(sandbox, with_answers, subject.progress), whole.drawing)


def findings(subject: Subject) -> str:
    from entropy_gui._files.export.findings import findings_html, findings_text  # heavy: it brings in the forest

    return (findings_text if subject.suffix == ".txt" else findings_html)(subject.sandbox, subject.progress)


def rules_text(subject: Subject) -> str:
    """Return the tree as SQL, as pandas code or in words, whichever the suffix asks for."""
    if code := {".sql": sql_query, ".py": pandas_code}.get(subject.suffix):
        return code(subject.sandbox, progress=subject.progress)
    return rules_in_words(subject.sandbox, progress=subject.progress) + "\n"


def write_applied_table(file: BinaryIO, subject: Subject) -> None:
    assert subject.applied
    write_applied(file, subject.applied, subject.order, subject.progress)


def write_picture(name: str, file: BinaryIO, subject: Subject) -> None:
    file.write(subject.drawing(name))


def write_handout(name: str, file: BinaryIO, subject: Subject) -> None:
    if not subject.scenes:
        raise UsageError(_("There are no scenes to print."), _("Open an .entropy file that has scenes."))
    file.write(subject.drawing(name))
