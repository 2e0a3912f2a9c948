"""Keep some of a column's cells as they were written, so that exported code can read them without the file at hand."""

import polars as pl

from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.table import Column, Kind

_MAX_SPELLINGS = 5_000
_PLAIN_NUMBER = r"^-?[0-9]{1,30}(?:\.[0-9]{1,30})?$"
_PLAIN_DATE = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}:[0-9]{2})?$"


def with_spellings(column: Column, written: pl.Series) -> Column:
    """Add the distinct cells that are not written plainly. If there are too many, one of each shape comes first."""
    if not column.ordered:
        unusual = written.filter(~written.is_in(list(column.labels)))
    elif column.kind is Kind.DATE:
        unusual = written.filter(~written.str.contains(_PLAIN_DATE))
    elif column.notation.decimal == "." and not column.unit:
        unusual = written.filter(~written.str.contains(_PLAIN_NUMBER))
    else:
        unusual = written
    if len(unusual) > _MAX_SPELLINGS:
        is_first_of_shape = unusual.str.replace_many(list("012345678"), ["9"] * 9).is_first_distinct()
        firsts, others = unusual.filter(is_first_of_shape), unusual.filter(~is_first_of_shape)
        unusual = pl.concat([firsts.head(_MAX_SPELLINGS), others.head(_MAX_SPELLINGS)]).head(_MAX_SPELLINGS)
    return replace(column, spellings=tuple(unusual.to_list()))
