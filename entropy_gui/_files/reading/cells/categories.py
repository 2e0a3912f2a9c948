"""Read a column of text as categories."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.distinct import (
    PADDING,
    DistinctCells,
    as_tuple,
    factorize,
    spread,
    without_controls,
)
from entropy_gui._files.reading.cells.label_order import natural_order
from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, MergedSpelling

# Of yes, true, male, ja, left, pass and the like.
_ABBREVIATIONS = ("ynu", "tf", "mfwdxou", "jn", "lr", "pf", "pn", "sn")
_LONGEST_GENOTYPE = 16
_MAX_BANDS = 200
_NOT_PLAIN = r"[^ -~]|  "


class Categories(NamedTuple):
    labels: tuple[str, ...]  # in the order that they are shown in
    codes: NDArray[np.int32]  # per row
    merged: MergedSpelling | None = None  # an example
    case_kept: bool = False  # some labels differ only in letter case, which seems to be meant


def spelling_keys(texts: pl.Series) -> pl.Series:
    """Return for each text a form that it shares with its other spellings: Yes, yes and "yes." all give yes."""
    if texts.str.contains(_NOT_PLAIN).any():
        texts = texts.str.normalize("NFKC").str.replace_all(r"\s+", " ")
    return texts.str.to_lowercase().str.replace(r"(\w)[.。]$", "${1}")


def categories(cells: DistinctCells, merge_spellings: bool) -> Categories:
    """Read the cells as categories. Spellings of one value go under the most common, if they are to be merged."""
    texts = cells.texts
    if not merge_spellings:
        return sorted_categories(texts, cells.codes)
    keys = spelling_keys(texts)
    if texts.str.contains(_NOT_PLAIN).any():
        texts = texts.str.normalize("NFC").str.replace_all(r"\p{Zs}+", " ")
    if keys.n_unique() == len(keys):
        return sorted_categories(texts, cells.codes)
    if _case_has_meaning(keys, cells):
        return sorted_categories(cells.texts, cells.codes)._replace(case_kept=True)
    spellings = pl.DataFrame({"key": keys, "text": texts, "count": cells.counts})
    labels = spellings.select(pl.col("text").get(pl.col("count").arg_max()).over("key")).to_series()
    example = int((labels != cells.texts).arg_true()[0])
    merged = MergedSpelling(cells.texts[example], labels[example])
    distinct, codes = factorize(labels)
    return sorted_categories(distinct, spread(codes, cells.codes, BLANK_CODE))._replace(merged=merged)


def _case_has_meaning(keys: pl.Series, cells: DistinctCells) -> bool:
    """Tell whether letter case sets values apart.

    It does in genotypes (AA, Aa, aa), and in single letters that come often in either case and do not abbreviate an
    answer.
    """
    letters = keys.filter(cells.texts.str.contains(f"^[A-Za-z/| ;]{{2,{_LONGEST_GENOTYPE}}}$"))
    if any(re.fullmatch(r"(?:([a-z])[/|]?\1[ ;]?)+", key) for key in letters.filter(letters.is_duplicated())):
        return True
    if not keys.str.contains("^[a-z]$").all() or any(set(keys) <= set(answers) for answers in _ABBREVIATIONS):
        return False
    lower = cells.counts[(cells.texts == keys).to_numpy()].sum() / cells.counts.sum()
    return bool(0.25 <= lower <= 0.75)


def in_declared_order(column: Column, declared: Sequence[str]) -> Column:
    """Put a column's labels in the order that its file or frame gives them. Any others come last."""
    places = {without_controls(label).strip(PADDING): place for place, label in enumerate(declared)}
    order = np.argsort([places.get(label.strip(PADDING), len(declared)) for label in column.labels], kind="stable")
    codes = spread(order.argsort().astype(np.int32), column.values, BLANK_CODE)
    labels = tuple(column.labels[code] for code in order)
    return replace(column, labels=labels, values=codes, notation=replace(column.notation, declared_order=True))


def sorted_categories(distinct: pl.Series, codes: NDArray[np.int32]) -> Categories:
    """Put the labels in the order in which they are shown, and renumber the codes to match."""
    order = distinct.arg_sort()
    if len(order) <= _MAX_BANDS:
        order = order.gather(natural_order(distinct.gather(order).to_list()))
    ranks = np.empty(len(distinct), dtype=np.int32)
    ranks[order.to_numpy()] = np.arange(len(distinct))
    return Categories(as_tuple(distinct.gather(order)), spread(ranks, codes, BLANK_CODE))
