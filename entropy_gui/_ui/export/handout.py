"""Lay a lecture's scenes out on A4 pages, one after another, each with its words, its picture and its working."""

from collections.abc import Iterator

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.edits.reveal_edits import toggle_hiding, with_tree_concealed
from entropy_gui._sandbox.lab.working import lab_working
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.working import WorkingStep, rounding_remark, working
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.theme.paragraphs import Paragraphs
from entropy_gui._ui.theme.wrapping import wrap_formula, wrap_prose
from entropy_gui._ui.views.registry import picture_of

_PAGE_WIDTH, _PAGE_HEIGHT = 794, 1123  # A4, at 96 pixels to the inch
_MARGIN = 48
_WIDTH, _HEIGHT = _PAGE_WIDTH - 2 * _MARGIN, _PAGE_HEIGHT - 2 * _MARGIN
_LINE, _INSET, _SCENE_GAP = 20, 12, 16
_TEXT_WIDTH, _CAPTION_WIDTH, _RESULT_WIDTH = _WIDTH - 2 * _INSET, 230, 100
_ROOM_FOR_A_TREE = 150  # which the student is to draw
_PICTURE_SCALE = 0.72  # which leaves the small type of a picture readable
_MAX_ROWS, _MAX_COLUMNS = 40, 10


def _line(text: str) -> Picture:
    def paint(painter: Painter) -> None:
        painter.text(_INSET, _LINE, text, 11, "soft", most=_WIDTH - 2 * _INSET)

    return Picture(_WIDTH, 1.5 * _LINE, paint, False)


def _words(text: str, size: int, colour: str = "ink", bold: bool = False) -> Picture:
    paragraphs = Paragraphs(text, _TEXT_WIDTH, size, bold, spacing=0.2)
    return Picture(_WIDTH, paragraphs.height + 4, lambda painter: paragraphs.paint(painter, _INSET, 2, colour), False)


def _room_to_write() -> Picture:
    def paint(painter: Painter) -> None:
        painter.line(_INSET, 1.4 * _LINE, _WIDTH - _INSET, 1.4 * _LINE, "faint")

    return Picture(_WIDTH, 1.5 * _LINE, paint, False)


def _step(step: WorkingStep, with_answer: bool) -> Picture:
    """Draw one step of the working beside its caption. Without its answer, it has a line to write on."""
    left, right = _INSET + _CAPTION_WIDTH, _WIDTH - _INSET
    captions = wrap_prose(step.caption, _CAPTION_WIDTH - 10, 11)
    lines = wrap_formula(step.formula, right - left - _RESULT_WIDTH, 12) if with_answer else []
    height = max(15 * len(captions), 17 * len(lines)) + (5 if with_answer else 12)

    def paint(painter: Painter) -> None:
        for i, caption in enumerate(reversed(captions) if not with_answer else captions):
            y = 11 + 15 * i if with_answer else height - 9 - 15 * i
            painter.text(_INSET, y, caption, 11, "soft", most=_CAPTION_WIDTH - 6)
        if not with_answer:
            painter.line(left, height - 1, right, height - 1, "faint")
            return
        for i, line in enumerate(lines):
            painter.text(left, 11 + 17 * i, line, 12, most=right - left - _RESULT_WIDTH + 6)
        colour = "accent" if step.final else "ink"
        painter.text(right, 11 + 17 * (len(lines) - 1), f"= {step.result}", 12, colour, bold=True, align=RIGHT)

    return Picture(_WIDTH, height, paint, False) if step.result else _line(step.caption)


def _table(analysis: Analysis) -> Iterator[Picture]:
    data, rows, target = analysis.data, analysis.node_data.rows, analysis.sandbox.target.column
    others = [feature for feature in data.features if feature != analysis.feature]
    columns = [*sorted([analysis.feature, *others[: _MAX_COLUMNS - 2]]), target]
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
    for row in rows[:_MAX_ROWS].tolist():
        yield line(str(row + 1), [cell_text(data.column(i), row) for i in columns])
    if len(rows) > _MAX_ROWS or len(columns) <= len(data.features):
        yield _line(_("Only the first rows and columns are printed."))


def _shrunk(picture: Picture, most: float = _PICTURE_SCALE) -> Picture:
    """Scale a picture down to fit a page, and centre it."""
    scale = min(most, _WIDTH / picture.width, _HEIGHT / picture.height)

    def paint(painter: Painter) -> None:
        with painter.moved((_WIDTH - picture.width * scale) / 2, 0, scale):
            picture.paint(painter)

    return Picture(_WIDTH, min(picture.height * scale, _HEIGHT), paint, picture.safe)


def _analysis_of(scene: Scene, with_answers: bool) -> Analysis:
    shown = reveal(scene.sandbox)  # pins the cut, so that the question and its answer are about the same one
    if with_answers:
        return Analysis(shown)
    hidden = toggle_hiding(shown)
    # A tree that is being pruned is the question, and any other tree is an answer.
    hides_tree = scene.view.stage in (Stage.TREE, Stage.PLANE) and scene.view.decided is None
    return Analysis(with_tree_concealed(hidden) if hides_tree else hidden)


def _figures(scene: Scene, with_answers: bool, safe: bool) -> Iterator[Picture]:
    analysis, view = (
        _analysis_of(scene, with_answers),
        scene.view if with_answers else replace(scene.view, poured=False),
    )
    picture = picture_of(view.stage, analysis, view, safe)
    yield from (_shrunk(page, 1) for page in picture.pages()) if picture.pages else [_shrunk(picture)]
    if not with_answers and view.stage is Stage.TREE and analysis.sandbox.root != scene.sandbox.root:
        yield Picture(_WIDTH, _ROOM_FOR_A_TREE, lambda _painter: None, False)
    if view.stage in (Stage.STRIP, Stage.LAB) or view.beside == "working":
        steps = lab_working(analysis) if view.stage is Stage.LAB else working(analysis)
        # A line without a result is a remark on the answers.
        yield from (_step(step, with_answers) for step in steps if with_answers or step.result)
    if view.beside == "ranking":
        yield _shrunk(picture_of("ranking", analysis, view, safe))
    elif view.beside == "table":
        yield from _table(analysis)


def _parts(number: int, scene: Scene, with_answers: bool, safe: bool) -> list[list[Picture]]:
    """Return a scene's parts, in groups that stay on one page. The title stays with the text and the picture."""
    words = scene.shown_words
    opening = [_words(f"{number}. {scene.title}", 16, bold=True), _words(words.text, 13)]
    figures = [] if words.alone else list(_figures(scene, with_answers, safe))
    groups = [opening + figures[:1], *([figure] for figure in figures[1:])]
    if words.answer:
        groups[-1].append(_words(words.answer, 13, "accent") if with_answers else _room_to_write())
    return groups


def _stacked(parts: list[Picture]) -> Picture:
    def paint(painter: Painter) -> None:
        top = 0.0
        for part in parts:
            with painter.moved(0, top):
                part.paint(painter)
            top += part.height

    return Picture(_WIDTH, sum(part.height for part in parts), paint, False)


def _rule() -> Picture:
    def paint(painter: Painter) -> None:
        painter.line(_INSET, _SCENE_GAP * 0.6, _WIDTH - _INSET, _SCENE_GAP * 0.6, "rule")

    return Picture(_WIDTH, _SCENE_GAP, paint, False)


def _page(body: Picture, note: str, folio: str, safe: bool) -> Picture:
    def paint(painter: Painter) -> None:
        with painter.moved(_MARGIN, _MARGIN):
            body.paint(painter)
        foot = _PAGE_HEIGHT - _MARGIN + 16
        painter.text(_MARGIN + _INSET, foot, note, 10, "soft", most=_WIDTH - 80)
        painter.text(_PAGE_WIDTH - _MARGIN - _INSET, foot, folio, 11, "soft", align=RIGHT)

    return Picture(_PAGE_WIDTH, _PAGE_HEIGHT, paint, safe)


def handout(scenes: Scenes, with_answers: bool, safe: bool, progress: Progress) -> Picture:
    """Return the handout. A scene begins under the one before it wherever its title and picture still fit."""
    filled: list[list[Picture]] = []
    room = 0.0
    for done, scene in enumerate(scenes):
        progress(done / len(scenes))
        for place, group in enumerate(_parts(done + 1, scene, with_answers, safe)):
            part = _shrunk(_stacked(group), 1)
            below = _stacked([_rule(), part]) if place == 0 else part
            if below.height <= room:
                filled[-1].append(below)
                room -= below.height
            else:
                filled.append([part])
                room = _HEIGHT - part.height
    note = rounding_remark() if with_answers else ""
    pages = [_page(_stacked(parts), note, f"{i} / {len(filled)}", safe) for i, parts in enumerate(filled, 1)]
    return replace(pages[0], pages=lambda: pages)
