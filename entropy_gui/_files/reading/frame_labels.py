"""The labels by which a frame knows its columns, which a Python caller may use in place of their names."""

from typing import Any

import narwhals as nw


def column_labels(native: Any) -> list[object]:
    """Return the labels in the order of the columns. In pandas they may be numbers or tuples."""
    return list(nw.from_native(native).collect_schema().names())
