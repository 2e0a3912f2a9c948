"""Make column names unique and not empty."""

import re
import unicodedata

from entropy_gui._files.reading.cells.distinct import without_controls
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Kind, Note, ReadOptions
from entropy_gui._sandbox.text.lists import quoted


def is_unnamed(name: str) -> bool:
    """Tell whether a name is empty, or is what pandas or R calls an index column that it has read back."""
    return re.fullmatch(r"|Unnamed: 0|\.\.\.1", name) is not None


def unique_names(written: list[str]) -> tuple[list[str], list[Note]]:
    """Return the names with gaps filled and repeats numbered, and a note on the repeats."""
    tidy = [unicodedata.normalize("NFC", without_controls(" ".join(name.split()))) for name in written]
    reserved = set(tidy)
    names: dict[str, None] = {}
    renamed = []
    last_copy: dict[str, int] = {}
    for position, given in enumerate(tidy, 1):
        name = base = given or _("Column {n}", n=str(position))
        while name in names or (name != given and name in reserved):
            last_copy[base] = last_copy.get(base, 1) + 1
            name = f"{base} ({last_copy[base]})"
        names[name] = None
        if given and name != given:
            renamed.append(name)
    notes = [Note(later("Repeated column names were numbered: {columns}.", columns=quoted(renamed)))] if renamed else []
    return list(names), notes


def chosen_kinds(written: list[str], options: ReadOptions) -> dict[int, Kind]:
    """Return the kinds that the user has chosen, by the 1-based position that each column has under this header."""
    kinds = dict(options.kinds)
    names, _notes = unique_names(written)
    return {position: kinds[name] for position, name in enumerate(names, 1) if name in kinds}
