"""A column of text as categories."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.distinct import Cells, as_tuple, factorize, spread
from entropy_gui._sandbox.data.table import BLANK_CODE


class Categories(NamedTuple):
    labels: tuple[str, ...]  # sorted
    codes: NDArray[np.int32]  # per row
    merged: tuple[str, str] | None = None  # an example: a spelling, and the label that it went under


def categories(cells: Cells, merge_spellings: bool) -> Categories:
    texts, merged = cells.texts, None
    if not merge_spellings:
        return sorted_categories(texts, cells.codes)
    if texts.str.contains(r"[^ -~]|  ").any():
        keys = texts.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ")
        texts = texts.str.normalize("NFC").str.replace_all(r"\p{Zs}+", " ")
    else:
        keys = texts.str.to_lowercase()
    keys = keys.str.replace(r"(\w)[.。]$", "${1}")
    if keys.n_unique() == len(keys):
        return sorted_categories(texts, cells.codes)
    spellings = pl.DataFrame({"key": keys, "text": texts, "count": cells.counts})
    labels = spellings.select(pl.col("text").get(pl.col("count").arg_max()).over("key")).to_series()
    example = int((labels != cells.texts).arg_true()[0])
    merged = cells.texts[example], labels[example]
    distinct, codes = factorize(labels)
    return sorted_categories(distinct, spread(codes, cells.codes, BLANK_CODE))._replace(merged=merged)


def sorted_categories(distinct: pl.Series, codes: NDArray[np.int32]) -> Categories:
    order = distinct.arg_sort()
    ranks = np.empty(len(distinct), dtype=np.int32)
    ranks[order.to_numpy()] = np.arange(len(distinct))
    return Categories(as_tuple(distinct.gather(order)), spread(ranks, codes, BLANK_CODE))
