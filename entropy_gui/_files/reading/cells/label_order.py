"""Decide the order in which a column's labels are kept."""

import re

from entropy_gui._files.reading.cells.distinct import in_ascii
from entropy_gui._files.reading.cells.lookalikes import may_be_versions
from entropy_gui._sandbox.data.scales import counting_order, scale_order

_DOTTED = re.compile(r"[0-9]++(?:\.[0-9]++)*+")


def natural_order(labels: list[str]) -> list[int]:
    """Return the indices of the labels from least to most. Labels that are not on the scale come last."""
    if may_be_versions(labels) or (all(map(_DOTTED.fullmatch, labels)) and any(each.count(".") > 1 for each in labels)):
        return counting_order(labels)
    return scale_order([in_ascii(label) for label in labels]) or counting_order(labels)
