"""Decide what counts as blank, and reduce a column of text to its distinct cells."""

import re
import string
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.table import BLANK_CODE

PADDING = " \0\x1a\t\r\n\v\f\u00a0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"

_SPREADSHEET_ERRORS = (
    "#N/A #NA #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #GETTING_DATA "
    "#NV #WERT! #BEZUG! #ZAHL! #VALEUR! #NOM? #NOMBRE! #N/D #¡DIV/0! #¡VALOR! #¡REF! Err:502 Err:504"
)
# Spelled out rather than matched in any case: Na is sodium and Nan is a name.
_NOT_AVAILABLE = r"NA na N/A n/a N/a N.A. n.a. <NA> NaN nan NAN -nan NaT null NULL Null (null) \N ? ？"
# Unanswered and skipped questions, as 问卷星 exports them.
SKIPPED = frozenset({"(空)", "(跳过)", "（空）", "（跳过）"})
BLANKS = frozenset({"", *_NOT_AVAILABLE.split(), *_SPREADSHEET_ERRORS.split(), *SKIPPED})
# Invisible, and mostly invalid in XML. A terminal's colour code goes whole.
_CONTROLS = r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]"

# Values in a text column. Among numbers or dates they stand for "no value", however many there are.
PLACEHOLDERS = frozenset(
    {"-", "--", "---", "–", "—", "——", "−", "－", ".", "..", "...", "…", "/", "*", ":", "~", "_"}
    | {"0000-00-00", "0000-00-00 00:00:00"}
    | {"." + reason for reason in string.ascii_letters + "_"}  # as Stata and SAS write their blanks
    | {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "Inf", "INF", "infinity", "Infinity", "∞")}
)

_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = _FULL_WIDTH | dict.fromkeys("−–‐‑", "-") | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
_LOOKALIKES |= {"’": "'", "￥": "¥", "￡": "£"}
# East Asian text has one character for each of many units: ㎡, ㎏, ㎞.
_LOOKALIKES |= {sign: unicodedata.normalize("NFKC", sign).replace("∕", "/") for sign in map(chr, range(0x3380, 0x33E0))}
_LOOKALIKE_TABLE = str.maketrans(_LOOKALIKES)
_LIST_STEP = 100_000


def without_controls(text: str) -> str:
    return re.sub(_CONTROLS, "", text)


def in_ascii(text: str) -> str:
    """Return the text with full-width characters, typographic minus signs and odd spaces in their ASCII form."""
    return text if text.isascii() else text.translate(_LOOKALIKE_TABLE)


def all_in_ascii(texts: pl.Series) -> pl.Series:
    return texts.str.replace_many(_LOOKALIKES) if texts.str.contains(r"[^\x00-\x7f]").any() else texts


def factorize(texts: pl.Series) -> tuple[pl.Series, NDArray[np.int32]]:
    """Return the distinct texts, and each text's index among them. A null gets BLANK_CODE."""
    distinct = texts.drop_nulls().unique(maintain_order=True)
    if len(distinct) == len(texts):
        return distinct, np.arange(len(texts), dtype=np.int32)
    if len(distinct) <= _LIST_STEP:  # quicker, but making a large Enum holds up every other thread
        codes = pl.lit(texts).cast(pl.Enum(distinct)).to_physical()
    else:
        codes = pl.lit(texts).replace_strict(distinct, pl.Series(np.arange(len(distinct))), default=None)
    return distinct, pl.select(codes.cast(pl.Int32).fill_null(BLANK_CODE)).to_series().to_numpy()


def spread(per_text: NDArray[Any], codes: NDArray[np.int32], blank: float) -> NDArray[Any]:
    """Look up each code in `per_text`. BLANK_CODE, being −1, picks the blank that is put at the end."""
    return np.append(per_text, np.array(blank, dtype=per_text.dtype)).take(codes)


def as_tuple(texts: pl.Series) -> tuple[str, ...]:
    # In steps, because making Python strings holds up every other thread.
    return tuple(
        text for start in range(0, len(texts), _LIST_STEP) for text in texts.slice(start, _LIST_STEP).to_list()
    )


@dataclass(frozen=True)
class DistinctCells:
    """Hold a column as its distinct texts, trimmed and not blank, so that each is parsed once."""

    texts: pl.Series
    codes: NDArray[np.int32]  # per row, an index into `texts` or BLANK_CODE
    blanked: frozenset[str] = frozenset()  # the spellings that were taken for blanks
    had_controls: bool = False
    had_separators: bool = False
    missing: tuple[str, ...] = ()  # the values that the user has declared blank
    untrimmed: pl.Series = field(default_factory=pl.Series)  # the distinct cells as written, blanks among them

    @classmethod
    def of(cls, column: pl.Series, blanks: frozenset[str] = BLANKS) -> Self:
        """Trim a column's cells, take out the blanks, and keep each different text once."""
        written, codes = factorize(column)
        trimmed = written.str.strip_chars(PADDING)
        if had_controls := trimmed.str.contains(_CONTROLS).any():
            trimmed = trimmed.str.replace_all(_CONTROLS, "").str.strip_chars(PADDING)
        if trimmed.str.starts_with('="').any():  # how exporters keep a spreadsheet from dropping leading zeros
            trimmed = trimmed.str.replace(r'^="(.*)"$', "${1}")
        blank = trimmed.is_in(list(blanks))
        if not blank.any() and trimmed.equals(written):
            return cls(written, codes, untrimmed=written)
        texts, merged = factorize(trimmed.set(blank, None))
        blanked = frozenset(trimmed.filter(blank))
        return cls(texts, spread(merged, codes, BLANK_CODE), blanked, had_controls, untrimmed=written)

    def without_stray_separators(self, blanks: frozenset[str]) -> Self:
        """Take the commas or semicolons off the end of each cell, where a spreadsheet has padded the rows with them."""
        trimmed = self.of(self.texts.str.strip_chars_end(",; "), blanks)
        codes = spread(trimmed.codes, self.codes, BLANK_CODE)
        return replace(self, texts=trimmed.texts, codes=codes, had_separators=True)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    @cached_property
    def placeholders(self) -> NDArray[np.bool_]:
        return self.texts.is_in([*PLACEHOLDERS, *self.missing]).to_numpy()

    def sample(self, size: int = 60) -> list[str]:
        """Return cells from all over the column, leaving out blanks and placeholders."""
        running = np.cumsum(np.where(self.placeholders, 0, self.counts))
        total = int(running[-1]) if len(running) else 0
        rows = np.linspace(0, total - 1, min(size, total))
        return self.texts.gather(np.searchsorted(running, rows, side="right")).to_list()
