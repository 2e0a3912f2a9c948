"""The types and roles that Orange's files declare, in three header lines or before each name."""

import re

from entropy_gui._files.reading.grid import Declared, Record
from entropy_gui._sandbox.data.table import Kind, Role

_KINDS = {"c": Kind.NUMERIC, "d": Kind.CATEGORICAL, "s": Kind.CATEGORICAL, "t": Kind.DATE}
_TYPES = {
    "continuous": "c",
    "numeric": "c",
    "discrete": "d",
    "categorical": "d",
    "string": "s",
    "text": "s",
    "time": "t",
}
_ROLES = {"c": Role.CLASS, "m": Role.IGNORED, "i": Role.IGNORED, "w": Role.WEIGHT}
_FLAGS = re.compile(r"(?:(?:class|meta|ignore|weight|[cmiw]|[^=]+=(?:\\ |\S)*)(?: +|$))*")
_PREFIXED = re.compile(r"(?=\w)(?P<role>[cmiw]?)(?P<type>[CDST]?)(?P<late_role>[cmiw]?)#(?P<name>\w.*)")


def three_line_header(head: list[Record]) -> Declared | None:
    """What the second and third lines declare, if they are Orange's types and flags."""
    if len(head) < 3 or head[1].line != head[0].line + 1:
        return None
    types = [_TYPES.get(cell, cell) for cell in head[1].cells]
    flags = head[2].cells if head[2].line == head[1].line + 1 else [""]
    if not all(map(_FLAGS.fullmatch, flags)) or not all(each in ("", *_KINDS) or " " in each for each in types):
        return None
    # Single letters may be data, and so may words with spaces before an empty line.
    in_words = set(head[1].cells) & _TYPES.keys() or {"class", "meta", "ignore"} & set(flags)
    if not in_words and not (set(types) <= _KINDS.keys() and "" in flags):
        return None
    roles = ((position, flag) for position, cell in enumerate(flags, 1) for flag in cell.split() if "=" not in flag)
    return Declared(
        {position: _KINDS.get(each, Kind.CATEGORICAL) for position, each in enumerate(types, 1) if each},
        {position: _ROLES[flag[0]] for position, flag in roles if flag[0] in _ROLES},
    )


def without_prefixes(names: list[str]) -> tuple[list[str], Declared]:
    """The names without prefixes such as cD#, and what those declare."""
    matches = {position: match for position, name in enumerate(names, 1) if (match := _PREFIXED.fullmatch(name))}
    if len(matches) == 1 and any(match[0].startswith(("C#", "c#")) for match in matches.values()):
        return names, Declared()  # the programming language
    roles = {position: match["role"] or match["late_role"] for position, match in matches.items()}
    return [
        matches[position]["name"] if position in matches else name for position, name in enumerate(names, 1)
    ], Declared(
        {position: _KINDS[match["type"].lower()] for position, match in matches.items() if match["type"]},
        {position: _ROLES[role] for position, role in roles.items() if role},
    )
