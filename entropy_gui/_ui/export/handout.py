"""Lay a lecture's scenes out on A4 pages. Each scene begins a page, with its picture and its working."""

from collections.abc import Iterator
from dataclasses import replace

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.edits.reveal_edits import toggle_hiding
from entropy_gui._sandbox.lab.working import lab_working
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.working import WorkingStep, rounding_remark, working
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.theme.wrapping import wrap_formula
from entropy_gui._ui.views.registry import picture_of

_PAGE_WIDTH, _PAGE_HEIGHT = 794, 1123  # A4, at 96 pixels to the inch
_MARGIN, _TOP = 48, 96
_WIDTH, _HEIGHT = _PAGE_WIDTH - 2 * _MARGIN, _PAGE_HEIGHT - _TOP - _MARGIN
_LINE, _INSET = 20, 12
_MOST_ROWS, _MOST_COLUMNS = 40, 10


def _line(text: str) -> Picture:
    def paint(painter: Painter) -> None:
        painter.text(_INSET, _LINE, text, 11, "soft", most=_WIDTH - 2 * _INSET)

    return Picture(_WIDTH, 1.5 * _LINE, paint, False)


def _step(step: WorkingStep, with_answer: bool) -> Picture:
    """Draw one step of the working. Without its answer, it has a line to write on."""
    lines = wrap_formula(step.formula, _WIDTH - 130, 13) if with_answer else [""]
    bottom, right = _LINE * (len(lines) + 1.5), _WIDTH - _INSET

    def paint(painter: Painter) -> None:
        painter.text(_INSET, _LINE, step.caption, 12, "soft", most=right - _INSET)
        if not with_answer:
            painter.line(_INSET, bottom, right, bottom, "faint")
            return
        for i, line in enumerate(lines, 2):
            painter.text(_INSET, _LINE * i, line, most=_WIDTH - 120)
        colour = "accent" if step.final else "ink"
        painter.text(right, bottom - _LINE / 2, f"= {step.result}", 13, colour, bold=True, align=RIGHT)

    return Picture(_WIDTH, bottom + 1, paint, False) if step.result else _line(step.caption)


def _table(analysis: Analysis) -> Iterator[Picture]:
    data, rows, target = analysis.data, analysis.node_data.rows, analysis.sandbox.target.column
    others = [feature for feature in data.features if feature != analysis.feature]
    columns = [*sorted([analysis.feature, *others[: _MOST_COLUMNS - 2]]), target]
    each = (_WIDTH - 2 * _INSET - 44) / len(columns)

    def line(number: str, cells: list[str], bold: bool = False) -> Picture:
        def paint(painter: Painter) -> None:
            painter.text(_INSET, _LINE / 2, number, 11, "soft")
            for i, cell in enumerate(cells):
                painter.text(_INSET + 44 + i * each, _LINE / 2, cell, 12, bold=bold, most=each - 4)
            painter.line(_INSET, _LINE - 1, _WIDTH - _INSET, _LINE - 1, "rule")

        return Picture(_WIDTH, _LINE, paint, False)

    yield _line("")
    yield line("", [data.name_of(i) for i in columns], bold=True)
    for row in rows[:_MOST_ROWS].tolist():
        yield line(str(row + 1), [cell_text(data.column(i), row) for i in columns])
    if len(rows) > _MOST_ROWS or len(columns) <= len(data.features):
        yield _line(_("Only the first rows and columns are printed."))


def _parts(scene: Scene, with_answers: bool, safe: bool) -> Iterator[Picture]:
    shown = reveal(scene.sandbox)  # pins the cut, so that the question and its answer are about the same one
    analysis, view = Analysis(shown if with_answers else toggle_hiding(shown)), scene.view
    picture = picture_of(view.stage, analysis, view, safe)
    yield from picture.pages() if picture.pages else [picture]
    if view.stage in (Stage.STRIP, Stage.LAB) or view.beside == "working":
        steps = lab_working(analysis) if view.stage is Stage.LAB else working(analysis)
        yield from (_step(step, with_answers) for step in steps)
        yield _line(rounding_remark() if with_answers else "")
    if view.beside == "ranking":
        yield picture_of("ranking", analysis, view, safe)
    elif view.beside == "table":
        yield from _table(analysis)


def _scale(part: Picture) -> float:
    return min(1, _WIDTH / part.width, _HEIGHT / part.height)


def _page(title: str, folio: str, parts: list[Picture], safe: bool) -> Picture:
    def paint(painter: Painter) -> None:
        painter.text(_MARGIN, _MARGIN + 14, title, 20, bold=True, most=_WIDTH)
        painter.line(_MARGIN, _TOP - 12, _PAGE_WIDTH - _MARGIN, _TOP - 12, "rule")
        painter.text(_PAGE_WIDTH - _MARGIN, _PAGE_HEIGHT - _MARGIN + 14, folio, 11, "soft", align=RIGHT)
        y = float(_TOP)
        for part in parts:
            with painter.moved(_MARGIN + (_WIDTH - part.width * _scale(part)) / 2, y, _scale(part)):
                part.paint(painter)
            y += part.height * _scale(part)

    return Picture(_PAGE_WIDTH, _PAGE_HEIGHT, paint, safe)


def handout(scenes: Scenes, with_answers: bool, safe: bool, progress: Progress) -> Picture:
    filled: list[tuple[str, list[Picture]]] = []
    for done, scene in enumerate(scenes):
        progress(done / len(scenes))
        room = -1.0
        for part in _parts(scene, with_answers, safe):
            if (height := part.height * _scale(part)) > room:
                filled.append((f"{done + 1}. {scene.name}", []))
                room = _HEIGHT
            filled[-1][1].append(part)
            room -= height
    pages = [_page(title, f"{i} / {len(filled)}", parts, safe) for i, (title, parts) in enumerate(filled, 1)]
    return replace(pages[0], pages=lambda: pages)
