"""Find the sub- and superscripts in a line that a lecturer has typed, such as `p_i log_2 p_i` or `2^{-n}`."""

import re
from enum import Enum, auto
from typing import NamedTuple

# Without braces, a subscript must follow a one-letter symbol, a bracket or "log", so that a column's name such as
# monthly_charge or col_1 stays as it is.
_MARKUP = re.compile(
    r"""
      \\(?P<escaped>[_^])
    | _\{(?P<braced_sub>[^{}\n]+)\}
    | \^\{(?P<braced_super>[^{}\n]+)\}
    | (?: (?<=\b[A-Za-z]) | (?<=\blog) | (?<=[)Α-ω∑∏]) ) _(?P<sub>\d+|[A-Za-z])(?!\w)
    | (?<=\S) \^(?P<super>[-−]?(?:\d+|[A-Za-z]))(?![A-Za-z])
    """,
    re.VERBOSE | re.ASCII,
)


class Script(Enum):
    NORMAL = auto()
    SUB = auto()
    SUPER = auto()


class TextRun(NamedTuple):
    text: str
    script: Script = Script.NORMAL


def runs_of(text: str) -> list[TextRun]:
    """Divide a text into runs. All but the scripts stays as it was typed, and a backslash keeps a _ or ^ plain."""
    runs, done = [], 0
    for match in _MARKUP.finditer(text):
        runs.append(TextRun(text[done : match.start()]))
        if match["escaped"]:
            runs.append(TextRun(match["escaped"]))
        elif lowered := match["braced_sub"] or match["sub"]:
            runs.append(TextRun(lowered, Script.SUB))
        else:
            runs.append(TextRun(match["braced_super"] or match["super"], Script.SUPER))
        done = match.end()
    return [run for run in [*runs, TextRun(text[done:])] if run.text]
