"""The parts that a worked page is made of, and the page as HTML or as plain text."""

import base64
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape

from entropy_gui._i18n import language
from entropy_gui._sandbox.text.columns import aligned
from entropy_gui._sandbox.text.working import WorkingStep, working_text

_STYLE = """
body { font: 16px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; color: #1b2430;
       background: #fff; max-width: 56em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h1 { font-size: 1.6em; margin-bottom: 0 } h2 { font-size: 1.15em; margin-top: 2em }
h3 { font-size: 1.05em; margin: 1.8em 0 0; padding-top: .8em; border-top: 2px solid #1b2430 }
h4, summary { font-size: 1em; font-weight: 600; margin: 1em 0 0 } h2, h3, h4 { break-after: avoid }
img { max-width: 100% } p { margin: .4em 0 } .soft { color: #566173 }
.verdict { background: #eef3fe; padding: .5em .8em; border-radius: 6px; margin-top: .8em }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums } div { overflow-x: auto }
th, td { text-align: left; padding: .3em .7em; border-bottom: 1px solid #dde1e7 } tr, img { break-inside: avoid }
.working td:first-child { width: 32% } .working td:last-child { white-space: nowrap; text-align: right }
.final { color: #2457d6; font-weight: 600 } .room { border: 1px dashed #b5bdc9; border-radius: 6px }
"""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str = ""  # "soft" or "verdict"


@dataclass(frozen=True)
class Grid:
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Arithmetic:
    steps: Sequence[WorkingStep]


@dataclass(frozen=True)
class Picture:
    view: str
    description: str


@dataclass(frozen=True)
class Room:
    """To write an answer in."""

    lines: int


@dataclass(frozen=True)
class Fold:
    summary: str
    parts: Sequence["Part"]


Part = Heading | Paragraph | Grid | Arithmetic | Picture | Room | Fold


def _tag(name: str, text: str, style: str = "") -> str:
    return f'<{name} class="{style}">{escape(text)}</{name}>' if style else f"<{name}>{escape(text)}</{name}>"


def _row(cells: Iterable[str], tag: str = "td", style: str = "") -> str:
    return f'<tr class="{style}">{"".join(_tag(tag, cell) for cell in cells)}</tr>\n'


def _html(part: Part, svg_of: Callable[[str], bytes]) -> str:
    match part:
        case Heading(text, level):
            return _tag(f"h{level}", text)
        case Paragraph(text, style):
            return _tag("p", text, style) if text else ""
        case Grid(heading, rows):
            return f"<div><table>{_row(heading, 'th')}{''.join(map(_row, rows))}</table></div>"
        case Arithmetic(steps):
            lines = (
                _row([step.caption, step.formula, step.result and f"= {step.result}"], style="final" * step.final)
                for step in steps
            )
            return f'<table class="working">{"".join(lines)}</table>'
        case Picture(view, description):
            encoded = base64.b64encode(svg_of(view)).decode()
            return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{encoded}">'
        case Room(lines):
            return f'<div class="room" style="height:{lines * 1.5}em"></div>'
        case Fold(summary, parts):
            return f"<details>{_tag('summary', summary)}{''.join(_html(each, svg_of) for each in parts)}</details>"


def as_html(parts: Sequence[Part], svg_of: Callable[[str], bytes]) -> str:
    """One page that needs no other file. The first part is its title."""
    assert isinstance(parts[0], Heading)
    return (
        f'<!doctype html>\n<html lang="{language()}"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width">'
        f"{_tag('title', parts[0].text)}<style>{_STYLE}</style></head>\n"
        "<body>\n" + "\n".join(_html(part, svg_of) for part in parts) + "\n</body></html>\n"
    )


def _lines(part: Part) -> list[str]:
    match part:
        case Heading(text, level):
            return [text] if level in (1, 4) else ["", text]
        case Paragraph(text, _style):
            return [text] if text else []
        case Grid(heading, rows):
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
