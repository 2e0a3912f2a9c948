"""Guess what separates the cells of a text, and what quotes them."""

import re
from collections import Counter
from itertools import islice
from statistics import fmean

from entropy_gui._files.reading.cells.date_syntax import looks_like_date
from entropy_gui._files.reading.cells.number_syntax import number_form
from entropy_gui._files.reading.text.dialect import SPACES, WIDE_GAPS, Dialect, Utf8, line_end

# With a weight for each: the commoner a character is inside cells, the less its presence proves.
_SEPARATORS = {"\t": 1.0, ";": 0.995, "|": 0.99, ",": 0.985, "，": 0.9, "；": 0.9, SPACES: 0.85, WIDE_GAPS: 0.84}
_SAMPLE_BYTES = 2**16
_SAMPLE_RECORDS = 120
_PREAMBLE = re.compile(rb"(?:(?:(?:#|//|% |%$)[^\n]*)?\n)*+", re.MULTILINE)
_COMMENTED_HEADER = re.compile(rb"^# ?(\w[^\n,;|\t]*([,;|\t]).*)\n+(?:(?!#)(?=.*\2).*+\n){3}", re.MULTILINE)
_MIN_AGREEMENT = 0.25


def guess_dialect(text: Utf8, start: int, separator: str | None) -> Dialect:
    if (preamble := _PREAMBLE.match(text, start)) and preamble.end() < len(text):
        start = preamble.end()
    sample = text[start : line_end(text, line_end(text, line_end(text, start) + 1) + _SAMPLE_BYTES)]
    if header := _COMMENTED_HEADER.search(sample):  # the notes above it may outnumber the rows
        sample = sample[header.start(1) :]
    if separator is None:
        separators = [each for each in _SEPARATORS if each.encode() in sample] or [","]
        if b"\t\t" in sample and WIDE_GAPS not in separators:
            separators.append(WIDE_GAPS)
    else:
        separators = [SPACES, WIDE_GAPS] if separator == SPACES else [separator]
    dialects = [Dialect(each, _quote(sample, each)) for each in separators]
    if len(dialects) == 1 and not dialects[0].spaced:
        return dialects[0]
    fits = {dialect: _fit(sample, dialect) for dialect in dialects}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] or separator else Dialect(",")


def _quote(sample: Utf8, separator: str) -> str:
    gap = Dialect(separator).gap
    # Only the end of a run of spaces is looked for, or the search would go through the run from each space in it.
    gap_end = {SPACES: r"[ \t]|　", WIDE_GAPS: r"[ \t]{2}|\t"}.get(separator, gap)
    singly_quoted = re.findall(rf"(?m)(?:^|{gap_end}) ?'[^'\n]*+'(?=$|{gap})".encode(), sample)
    return "'" if b'"' not in sample and singly_quoted and 2 * len(singly_quoted) >= 0.9 * sample.count(b"'") else '"'


def _fit(sample: Utf8, dialect: Dialect) -> float:
    """Score a dialect. It scores high if the rows agree on their number of cells, with no other separator inside."""
    rows = [record.cells for _start, record in islice(dialect.records(sample, 0, 1), _SAMPLE_RECORDS)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    if count / len(rows) < (0.6 if dialect.spaced else _MIN_AGREEMENT) and widths.total() < len(rows):
        return 0
    agreement = (count + widths.total()) / 2 / len(rows)
    regular = [cells for cells in rows if len(cells) == width]
    tidiness = fmean(_tidiness(cell, dialect) for cells in regular[:1] + regular[-8:] for cell in cells[:30])
    return _SEPARATORS[dialect.separator] * agreement * (1 + tidiness)


def _tidiness(cell: str, dialect: Dialect) -> float:
    others = set(re.findall(r'[\t;|,"]', cell)) - {dialect.separator}
    if not others and " " not in cell:
        return 1
    form = number_form(cell)
    if (form is not None and " " not in cell) or looks_like_date(cell):
        return 1
    if others == {","} and dialect.separator in "\t;|" and not re.search(r",\S", cell):
        return 0.9  # the commas of prose
    if others or (form is None and all(map(number_form, cell.split()))):
        return 0
    return 0.5 if "  " in cell else 0.9
