"""Register every export. The menus, --export, --content and --report text all follow from it.

Nothing here imports Qt. A format that `paints` is handed a function that draws, by the window or the command line.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from entropy_gui._errors import UsageError
from entropy_gui._files.atomic import refuse_source, replacing
from entropy_gui._files.export import csv_export, writers
from entropy_gui._files.export.code.snippets import working_python
from entropy_gui._files.export.columns_csv import columns_text, write_columns
from entropy_gui._files.export.latex import working_latex
from entropy_gui._files.export.rates_csv import write_rates
from entropy_gui._files.export.writers import Subject
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import Mode, Sandbox, Stage, View
from entropy_gui._sandbox.text.rates import rates_text
from entropy_gui._sandbox.text.rules import rules_in_words
from entropy_gui._sandbox.text.working import working_text
from entropy_gui._scoring.progress import Progress, unwatched

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
_PAGE_SUFFIXES = (".html", ".htm")


class Format(Frozen, kw_only=True):
    """A format describes one kind of export. It is made by `text` if it has one, and otherwise by `write`."""

    suffixes: tuple[str, ...]  # the first is the usual one
    export_title: str = ""  # in the Export menu, if it is there; marked with N_, and without an ellipsis
    copy_title: str = ""  # the same for the Copy menu
    content: str = ""  # its name for --content
    text: Callable[[Subject], str] | None = None
    write: Callable[[BinaryIO, Subject], object] | None = None
    printed: Callable[[Sandbox], str] | None = None  # what --report text prints for this content
    needs_tree: bool = False
    mode: Mode | None = None  # the one mode whose menus offer it
    paints: bool = False  # it needs `Subject.draw` and a Qt application, though any thread may make it


def _picture(view: str, content: str = "") -> Format:
    """Declare the picture of a view. The view itself gives its title, and says when it applies."""
    return Format(suffixes=PICTURE_SUFFIXES, content=content, write=partial(writers.write_picture, view), paints=True)


def _handout(name: str) -> Format:
    return Format(suffixes=(".pdf",), content=name, write=partial(writers.write_handout, name), paints=True)


# These are the titles of the handouts in the Lecture menu.
HANDOUTS = {"handout": N_("Handout without answers (PDF)"), "handout-answers": N_("Handout with answers (PDF)")}
_PICTURE_CONTENTS = {"strip": "working", "tree": "rules", "plane": "plane", "columns": "columns"}
# The menus list the formats in this order.
FORMATS = {
    "findings": Format(
        mode=Mode.EXPLORE,
        suffixes=(*_PAGE_SUFFIXES, ".txt"),
        export_title=N_("Findings (a page to send)"),
        content="findings",
        text=writers.findings,
        printed=lambda sandbox: writers.findings(Subject(sandbox, View(), ".txt")).rstrip(),
    ),
    "solution": Format(
        mode=Mode.STUDY,
        suffixes=_PAGE_SUFFIXES,
        export_title=N_("Worked solution (HTML)"),
        content="working",
        text=partial(writers.worked_page, with_answers=True),
        paints=True,
    ),
    "exercise": Format(
        mode=Mode.STUDY,
        suffixes=_PAGE_SUFFIXES,
        export_title=N_("Exercise, without answers (HTML)"),
        content="exercise",
        text=partial(writers.worked_page, with_answers=False),
        printed=writers.exercise_text,
    ),
    "ranking_csv": Format(
        suffixes=(".csv",),
        export_title=N_("Ranking (CSV)"),
        write=lambda file, subject: csv_export.write_ranking(file, subject.sandbox, subject.view, subject.progress),
    ),
    "columns_csv": Format(
        mode=Mode.EXPLORE,
        suffixes=(".csv",),
        export_title=N_("Every column's bins and WoE (CSV)"),
        content="columns",
        write=lambda file, subject: write_columns(file, subject.sandbox, subject.progress),
        printed=columns_text,
    ),
    "blocks_csv": Format(
        mode=Mode.EXPLORE,
        suffixes=(".csv",),
        export_title=N_("Rates of the blocks (CSV)"),
        content="blocks",
        write=lambda file, subject: write_rates(file, subject.sandbox, subject.view, subject.progress),
        printed=rates_text,
    ),
    "table_csv": Format(
        suffixes=(".csv",),
        export_title=N_("Table with blocks and leaves (CSV)"),
        write=lambda file, subject: csv_export.write_table(file, subject.sandbox, subject.progress),
    ),
    "applied": Format(suffixes=(".csv",), write=writers.write_applied_table),
    "text": Format(
        mode=Mode.STUDY,
        suffixes=(".txt",),
        copy_title=N_("Working as text"),
        content="working",
        text=lambda subject: working_text(writers.working_steps(subject.sandbox)) + "\n",
        printed=writers.worked_text,
    ),
    "latex": Format(
        mode=Mode.STUDY,
        suffixes=(".tex",),
        copy_title=N_("Working as LaTeX"),
        content="working",
        text=lambda subject: working_latex(writers.working_steps(subject.sandbox)) + "\n",
    ),
    "python": Format(
        mode=Mode.STUDY,
        suffixes=(".py",),
        copy_title=N_("Working as Python"),
        content="working",
        text=lambda subject: working_python(Analysis(subject.sandbox)),
    ),
    "rules": Format(
        suffixes=(".txt", ".sql", ".py"),
        export_title=N_("Tree rules (text, SQL or pandas)"),
        copy_title=N_("Tree rules"),
        content="rules",
        text=writers.rules_text,
        printed=rules_in_words,
        needs_tree=True,
    ),
    "sql": Format(
        suffixes=(".sql",), copy_title=N_("Tree as SQL"), content="rules", text=writers.rules_text, needs_tree=True
    ),
    "pandas": Format(
        suffixes=(".py",),
        copy_title=N_("Tree as pandas code"),
        content="rules",
        text=writers.rules_text,
        needs_tree=True,
    ),
    **{name: _handout(name) for name in HANDOUTS},
    **{
        view: _picture(view, _PICTURE_CONTENTS.get(view, "")) for view in (*(stage.value for stage in Stage), "ranking")
    },
}
CONTENTS = tuple(dict.fromkeys(each.content for each in FORMATS.values() if each.content))
# Where several formats have the same ending, this one is meant unless --content says otherwise.
_USUAL = {".html": "solution", ".htm": "solution", ".csv": "ranking_csv", ".txt": "text", ".py": "python"}


def text_of(name: str, sandbox: Sandbox, progress: Progress = unwatched) -> str:
    """Return an export as text, for the clipboard."""
    chosen = FORMATS[name]
    assert chosen.text
    return chosen.text(Subject(sandbox, View(), chosen.suffixes[0], progress=progress))


def printed_text(content: str, sandbox: Sandbox) -> str:
    """Return what --report text prints for this --content."""
    for each in FORMATS.values():
        if each.content == content and each.printed:
            return each.printed(sandbox)
    raise UsageError(
        _("“{content}” cannot be printed as text.", content=content), _("Write it to a file with --export.")
    )


def write_export(name: str, path: Path, subject: Subject) -> None:
    """Write an export. The file is replaced only once it is complete, and never if it is the table's source."""
    refuse_source(path, subject.sandbox.table)
    if subject.applied:
        refuse_source(path, subject.applied.other.table)
    chosen, subject = FORMATS[name], replace(subject, suffix=path.suffix.lower())
    with replacing(path) as file:
        if chosen.text:
            file.write(chosen.text(subject).encode())
        elif chosen.write:
            chosen.write(file, subject)


def format_for(suffix: str, stage: Stage, content: str | None) -> str:
    """Return the name of the format that a file's ending and --content ask for."""
    if content is None and suffix in PICTURE_SUFFIXES:
        return stage.value
    if content is None and suffix == ".txt" and stage is Stage.TREE:
        return "rules"
    if content is None and suffix in _USUAL:
        return _USUAL[suffix]
    candidates = {name: each for name, each in FORMATS.items() if content in (None, each.content)}
    for name, each in candidates.items():
        if suffix in each.suffixes:
            return name
    endings = dict.fromkeys(ending for each in candidates.values() for ending in each.suffixes)
    raise UsageError(
        _("A {ending} file cannot hold “{content}”.", ending=suffix, content=content),
        _("End the name in one of {endings}, or change --content.", endings=" ".join(endings)),
    )
