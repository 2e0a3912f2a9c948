"""Everything that can be exported, for the menu and for --export alike."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from entropy_gui._files import saved
from entropy_gui._files.atomic import refuse_source, replacing
from entropy_gui._files.export import csv_export
from entropy_gui._files.export.report import working_text
from entropy_gui._files.export.snippets import working_latex, working_python
from entropy_gui._files.export.solution import solution_page
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits.cut_edits import pin_cuts
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.rules import rules
from entropy_gui._sandbox.text.working import working
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._ui.views.registry import all_views, stage_view
from entropy_gui._ui.views.strip.picture import strip_picture
from entropy_gui._ui.views.tree.picture import tree_picture

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
SHEETS = {"ranking_csv": csv_export.write_ranking, "table_csv": csv_export.write_table}
_ALL_BLOCKS = 1_000
_TEXTS: dict[str, Callable[[Analysis], str]] = {
    "text": lambda analysis: working_text(working(analysis, _ALL_BLOCKS)) + "\n",
    "latex": lambda analysis: working_latex(working(analysis, _ALL_BLOCKS)) + "\n",
    "python": working_python,
    "rules": lambda analysis: "\n".join(rules(tree_stats_of(analysis.sandbox))) + "\n",
}


def text_of(what: str, sandbox: Sandbox) -> str:
    return _TEXTS[what](Analysis(sandbox))


def _page(sandbox: Sandbox, view: View, exercise: bool, safe: bool) -> str:
    analysis, whole = Analysis(replace(pin_cuts(sandbox), hidden=exercise)), replace(view, zoom=(0.0, 1.0))
    tree = tree_picture(analysis, whole, safe).encoded(".svg") if sandbox.root.split and not exercise else b""
    return solution_page(analysis, strip_picture(analysis, whole, safe).encoded(".svg"), tree, exercise)


def export(
    what: str, path: Path, sandbox: Sandbox, view: View, safe: bool = False, progress: Progress = unwatched
) -> None:
    """Only the sheets may be exported off the interface thread; the rest paints."""
    refuse_source(path, sandbox.table)
    with replacing(path) as file:
        if what in SHEETS:
            SHEETS[what](file, sandbox, progress)
        elif what in _TEXTS:
            file.write(text_of(what, sandbox).encode())
        elif what in ("solution", "exercise"):
            file.write(_page(sandbox, view, what == "exercise", safe).encode())
        else:
            file.write(all_views()[what].picture(Analysis(sandbox), view, safe).encoded(path.suffix.lower()))


def export_by_suffix(path: Path, sandbox: Sandbox, view: View, opened_from: Path | None) -> None:
    refuse_source(path, sandbox.table, opened_from)
    if saved.is_saved(path):
        saved.save(path, sandbox, view)
        return
    if QGuiApplication.instance() is None:  # fonts need one; only Linux would also want a display for it
        QGuiApplication(["entropy-gui", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    kinds = {".html": "solution", ".htm": "solution", ".csv": "ranking_csv", ".tex": "latex", ".py": "python"}
    suffix = path.suffix.lower()
    what = stage_view(view.stage).text_export if suffix == ".txt" else kinds.get(suffix, view.stage.value)
    export(what, path, sandbox, view)
