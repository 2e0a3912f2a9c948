"""Read the types and roles that Orange's files declare, in three header lines or before each name."""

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
_BLANKS = frozenset({"~", "."})
_FLAGS = re.compile(r"(?:(?:class|meta|ignore|weight|[cmiw])(?: +|$)|[^=]++=(?:\\ |\S)*+ *)*+")
_PREFIXED = re.compile(r"(?=\w)(?P<role>[cmiw]?)(?P<type>[CDST]?)(?P<late_role>[cmiw]?)#(?P<name>\w.*)")


def three_line_header(head: list[Record]) -> Declared | None:
    """Return what the second and third lines declare, if they are Orange's types and flags."""
    lines = {record.line - head[0].line: record.cells for record in head}
    written, flags = lines.get(1, [""]), lines.get(2, [""])
    rows = [cells for line, cells in lines.items() if line > 2]
    types = [_TYPES.get(cell, cell) for cell in written]
    if (
        not rows
        or not all(map(_FLAGS.fullmatch, flags))
        or not all(each in ("", *_KINDS) or " " in each for each in types)
    ):
        return None
    # Single letters may be data, and so may words with spaces, unless they list the values below them.
    in_words = set(written) & _TYPES.keys() or (
        {"class", "meta", "ignore"} & set(flags) and (any(types) or "" in flags)
    )
    plain = all(each in _KINDS or value in each.split() for each, value in zip(types, rows[0], strict=False))
    if not in_words and not (plain and "" in flags):
        return None
    roles = ((position, flag) for position, cell in enumerate(flags, 1) for flag in cell.split() if "=" not in flag)
    return Declared(
        {position: _KINDS.get(each, Kind.CATEGORICAL) for position, each in enumerate(types, 1) if each},
        {position: _ROLES[flag[0]] for position, flag in roles if flag[0] in _ROLES},
        blanks=_BLANKS,
    )


def without_prefixes(names: list[str]) -> tuple[list[str], Declared]:
    """Return the names without prefixes such as cD#, and what those declare."""
    matches = {position: match for position, name in enumerate(names, 1) if (match := _PREFIXED.fullmatch(name))}
    if len(matches) == 1 and any(match[0].startswith(("C#", "c#")) for match in matches.values()):
        return names, Declared()  # the programming language
    roles = {position: match["role"] or match["late_role"] for position, match in matches.items()}
    bare = [matches[position]["name"] if position in matches else name for position, name in enumerate(names, 1)]
    return bare, Declared(
        {position: _KINDS[match["type"].lower()] for position, match in matches.items() if match["type"]},
        {position: _ROLES[role] for position, role in roles.items() if role},
        blanks=_BLANKS if matches else frozenset(),
    )
