"""Read a data frame as pandas or R prints it: row names at the left, and every column aligned at its right edge."""

import re

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files.reading.text.dialect import Utf8
from entropy_gui._i18n import _

_LONGEST = 2**22
_SIZE_LINE = re.compile(r"\n[ \t]*\[\d+ rows x \d+ columns\]\s*\Z")
# A box's top, or a row of polars's if the top was not copied; or its ASCII box, which has a rule under every row.
_BOX = re.compile(r"(?m)^ *(?:[┌┏╭╔][─━═]+[┬┳╦]|│ (?=.* ┆ ).*│ *$|\+=+\+\n.*\n\|-+\+)")
_BOX_SEARCH = 2**14


def printed_as_tabbed(text: Utf8) -> bytes | None:
    """Return a printout as tab-separated text, or None for any other text.

    One space may part two columns or two words, so only their places tell them apart.
    """
    if _BOX.search(text[:_BOX_SEARCH].decode(errors="ignore")):
        raise UserError(
            _("This is a printout drawn in a box, as polars makes them. Such a printout may round and shorten cells."),
            _("Save the whole table as CSV and open that."),
        )
    if len(text) > _LONGEST or not text.startswith(b" ") or b"\t" in text or b'"' in text:
        return None
    printed, sized = _SIZE_LINE.subn("", text.decode())
    if sized and {"..", "..."} & {*printed.split()}:
        raise UserError(
            _("This printout shows only part of its table: “...” stands for the rest."),
            _("Save the whole table as CSV and open that."),
        )
    header, *rows = printed.rstrip("\n").split("\n")
    if not rows or any(len(row) != len(header) for row in rows):
        return None
    inked = np.array([list(row) for row in rows]) != " "
    marks = "".join("x" if used or letter != " " else " " for letter, used in zip(header, inked.any(0), strict=True))
    names_end, *ends = (run.end() for run in re.finditer("x+", marks))
    if header[:names_end].strip() or not inked[:, :names_end].any(axis=1).all():
        return None
    named = [end for end in ends if header[end - 1] != " "]  # a run without a name starts the next column
    filled = [end for end in named if inked[:, end - 1].any()]  # and so does one without cells
    edges = [0, names_end, *filled]
    if edges[-1] != len(header):
        return None
    spans = list(map(slice, edges, edges[1:]))
    return "".join("\t".join(line[span].strip() for span in spans) + "\n" for line in (header, *rows)).encode()
