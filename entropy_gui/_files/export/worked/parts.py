"""Define the parts that a worked page is made of, and lay them out as HTML or as plain text."""

import base64
from collections.abc import Callable, Sequence

from entropy_gui._files.export.pages import render
from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.text.columns import aligned
from entropy_gui._sandbox.text.working import WorkingStep, working_text


class Heading(Frozen):
    text: str
    level: int = 2


class Paragraph(Frozen):
    text: str
    style: str = ""  # "soft" or "verdict"


class PrintedTable(Frozen):
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]


class Arithmetic(Frozen):
    steps: Sequence[WorkingStep]


class Illustration(Frozen):
    view: str
    description: str


class Room(Frozen):
    """A room is an empty box in which to write an answer."""

    lines: int


class Fold(Frozen):
    summary: str
    parts: Sequence["Part"]


Part = Heading | Paragraph | PrintedTable | Arithmetic | Illustration | Room | Fold


def as_html(parts: Sequence[Part], svg_of: Callable[[str], bytes]) -> str:
    """Lay the parts out by the template `worked.html`. The first is the title. `svg_of` draws a view by its name."""
    return render("worked.html", parts=parts, encoded_svg=lambda view: base64.b64encode(svg_of(view)).decode())


def _lines(part: Part) -> list[str]:
    match part:
        case Heading(text, level):
            return [text] if level in (1, 4) else ["", text]
        case Paragraph(text, _style):
            return [text] if text else []
        case PrintedTable(heading, rows):
            return aligned([list(heading), *map(list, rows)])
        case Arithmetic(steps):
            return [f"    {line}" for line in working_text(steps).splitlines()]
        case Room(_count):
            return [""]
        case Fold(summary, parts):
            return [summary, *(line for each in parts for line in _lines(each))]
    return []


def as_text(parts: Sequence[Part]) -> str:
    return "\n".join(line for part in parts for line in _lines(part))
