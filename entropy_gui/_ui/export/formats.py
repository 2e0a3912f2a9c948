"""The one list of what can be exported or copied, for the menus and for --export alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import BinaryIO

from entropy_gui._errors import UsageError
from entropy_gui._files import saved
from entropy_gui._files.atomic import refuse_source, replacing
from entropy_gui._files.export import csv_export
from entropy_gui._files.export.code.snippets import working_python
from entropy_gui._files.export.latex import working_latex
from entropy_gui._files.export.rates_csv import write_rates
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.scene import Scenes
from entropy_gui._sandbox.state import Sandbox, Stage, View
from entropy_gui._sandbox.text.working import working_text
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._ui.export import writers
from entropy_gui._ui.export.writers import Subject
from entropy_gui._ui.qt_import import require_qt

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
_PAGE_SUFFIXES = (".html", ".htm")


@dataclass(frozen=True, kw_only=True)
class Format:
    """One thing that leaves the window. It is made by `text` if it has one, and else by `write`."""

    suffixes: tuple[str, ...]  # the first is the usual one
    export_title: str = ""  # in the Export menu, if it is there; marked with N_, and without an ellipsis
    copy_title: str = ""  # in the Copy menu, likewise
    content: str = ""  # its name for --content
    text: Callable[[Subject], str] | None = None
    write: Callable[[BinaryIO, Subject], object] | None = None
    applies: Callable[[Analysis], bool] = lambda _analysis: True
    paints: bool = False  # so it needs a Qt application, though any thread may make it


def _has_tree(analysis: Analysis) -> bool:
    return analysis.sandbox.root.split is not None


# They are in the Lecture menu.
HANDOUTS = {"handout": N_("Handout without answers (PDF)"), "handout-answers": N_("Handout with answers (PDF)")}
# In the order of the menus.
FORMATS = {
    "findings": Format(
        suffixes=(*_PAGE_SUFFIXES, ".txt"),
        export_title=N_("Findings (a page to send)"),
        content="findings",
        text=writers.findings,
    ),
    "solution": Format(
        suffixes=_PAGE_SUFFIXES,
        export_title=N_("Worked solution (HTML)"),
        content="working",
        text=partial(writers.worked_page, with_answers=True),
        paints=True,
    ),
    "exercise": Format(
        suffixes=_PAGE_SUFFIXES,
        export_title=N_("Exercise, without answers (HTML)"),
        content="exercise",
        text=partial(writers.worked_page, with_answers=False),
    ),
    "ranking_csv": Format(
        suffixes=(".csv",),
        export_title=N_("Ranking (CSV)"),
        write=lambda file, subject: csv_export.write_ranking(file, subject.sandbox, subject.progress),
    ),
    "blocks_csv": Format(
        suffixes=(".csv",),
        export_title=N_("Rates of the blocks (CSV)"),
        content="blocks",
        write=lambda file, subject: write_rates(file, subject.sandbox, subject.view, subject.progress),
    ),
    "table_csv": Format(
        suffixes=(".csv",),
        export_title=N_("Table with blocks and leaves (CSV)"),
        write=lambda file, subject: csv_export.write_table(file, subject.sandbox, subject.progress),
    ),
    "text": Format(
        suffixes=(".txt",),
        copy_title=N_("Working as text"),
        content="working",
        text=lambda subject: working_text(subject.steps) + "\n",
    ),
    "latex": Format(
        suffixes=(".tex",),
        copy_title=N_("Working as LaTeX"),
        content="working",
        text=lambda subject: working_latex(subject.steps) + "\n",
    ),
    "python": Format(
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
        applies=_has_tree,
    ),
    "sql": Format(
        suffixes=(".sql",), copy_title=N_("Tree as SQL"), content="rules", text=writers.rules_text, applies=_has_tree
    ),
    "pandas": Format(
        suffixes=(".py",),
        copy_title=N_("Tree as pandas code"),
        content="rules",
        text=writers.rules_text,
        applies=_has_tree,
    ),
    **{
        what: Format(
            suffixes=(".pdf",), content=what, write=partial(writers.write_handout, what != "handout"), paints=True
        )
        for what in HANDOUTS
    },
}
# What an ending that several formats have means without --content.
_USUAL = {".html": "solution", ".htm": "solution", ".csv": "ranking_csv", ".txt": "text", ".py": "python"}


@cache
def picture_formats() -> dict[str, Format]:
    """One for each view, by the view's name."""
    from entropy_gui._ui.views.registry import all_views

    return {
        name: Format(
            suffixes=PICTURE_SUFFIXES,
            export_title=view.picture_name,
            copy_title=view.picture_name,
            content={"strip": "working", "tree": "rules", "plane": "plane"}.get(name, ""),
            write=partial(writers.write_picture, name),
            applies=view.applies,
            paints=True,
        )
        for name, view in all_views().items()
    }


def all_formats() -> dict[str, Format]:
    return FORMATS | picture_formats()


def format_of(what: str) -> Format:
    return FORMATS.get(what) or picture_formats()[what]


def text_of(what: str, sandbox: Sandbox, progress: Progress = unwatched) -> str:
    """For the clipboard."""
    own = FORMATS[what]
    assert own.text
    return own.text(Subject(sandbox, View(), own.suffixes[0], progress=progress))


def export(
    what: str,
    path: Path,
    sandbox: Sandbox,
    view: View,
    safe: bool = False,
    progress: Progress = unwatched,
    scenes: Scenes = (),
) -> None:
    refuse_source(path, sandbox.table)
    own, subject = format_of(what), Subject(sandbox, view, path.suffix.lower(), safe, progress, scenes)
    with replacing(path) as file:
        if own.text:
            file.write(own.text(subject).encode())
        elif own.write:
            own.write(file, subject)


def _chosen(suffix: str, stage: Stage, content: str | None) -> str:
    """The format that an ending and --content ask for."""
    if content is None and suffix in PICTURE_SUFFIXES:
        return stage.value
    if content is None and suffix == ".txt" and stage is Stage.TREE:
        return "rules"
    if content is None and suffix in _USUAL:
        return _USUAL[suffix]
    for what, own in (all_formats() if suffix in PICTURE_SUFFIXES else FORMATS).items():
        if suffix in own.suffixes and content in (None, own.content):
            return what
    endings = [each for own in all_formats().values() if content in (None, own.content) for each in own.suffixes]
    raise UsageError(
        _("A {ending} file cannot hold “{content}”.", ending=suffix, content=content),
        _("End the name in one of {endings}, or change --content.", endings=" ".join(dict.fromkeys(endings))),
    )


def export_by_suffix(
    path: Path, sandbox: Sandbox, view: View, opened_from: Path | None, content: str | None = None, scenes: Scenes = ()
) -> None:
    for table in (sandbox.table, *(scene.sandbox.table for scene in scenes)):
        refuse_source(path, table, opened_from)
    if saved.is_saved(path) and content is None:
        saved.save(path, sandbox, view, scenes=scenes)
        return
    if path.suffix.lower() in PICTURE_SUFFIXES:  # the views, which declare the pictures, import Qt
        require_qt()
    what = _chosen(path.suffix.lower(), view.stage, content)
    if format_of(what).applies is _has_tree and sandbox.whole_tree.split is None and view.stage is not Stage.TREE:
        raise UsageError(_("There is no tree to write."), _("Add --grow with a depth, or --prune auto."))
    if format_of(what).paints:
        require_qt()
        from entropy_gui._ui.application import application

        application()  # fonts need one
    export(what, path, sandbox, replace(view, evidence=True) if what == "blocks_csv" else view, scenes=scenes)
