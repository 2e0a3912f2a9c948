"""Keep the same rows held out when a file is read again, so that a tree is never tested on rows that it has seen."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.matching import GONE, same_rows
from entropy_gui._sandbox.state import HELD_OUT_BY, Holdout, Sandbox
from entropy_gui._scoring.arrays import Indices
from entropy_gui._scoring.sample import Sample


def follow_held_out_rows(old: Sandbox, new: Sandbox) -> tuple[Sandbox, str]:
    """Return the new sandbox with the rows held out that the old one held out, and a sentence on any difference.

    Rows are recognised by their cells. A new or changed row is for training, since it may be one that the tree has
    seen in another form.
    """
    holdout = old.holdout
    if not holdout.is_on or holdout.column is not None:
        return new, ""
    if old.filters or new.filters:  # the rows that a filter leaves out keep their side too
        followed, loss = follow_held_out_rows(replace(old, filters=()), replace(new, filters=()))
        return replace(followed, filters=new.filters), loss
    new_numbers = same_rows(old.table, new.table)
    held = dataset_of(old).held_out
    held = held.where(held.rows < old.table.row_count)  # marks that were added as what-ifs are gone
    found = Sample(new_numbers[held.rows], held.weights).where(new_numbers[held.rows] != GONE)
    if _gives_the_same_rows(new, found, new_numbers):
        return new, ""
    found = found.take(found.rows.argsort())
    copies = tuple(found.each_weight.tolist()) if dataset_of(old).counted else ()
    new = replace(new, holdout=replace(holdout, rows=tuple(found.rows.tolist()), copies=copies))
    if not len(found) or not len(dataset_of(new).training):
        cause = _("the rows that they were chosen from are no longer in the file")
        return replace(new, holdout=Holdout(seed=holdout.seed)), _(HELD_OUT_BY.lost, cause=cause)
    if missing := len(held) - len(found):
        return new, ngettext(
            "{n} held-out row is gone or has changed. The others are still held out.",
            "{n} held-out rows are gone or have changed. The others are still held out.",
            missing,
        )
    if holdout.share and (added := new.table.row_count - int(np.count_nonzero(new_numbers != GONE))):
        return new, ngettext(
            "The same rows are held out as before, and {n} new or changed row is for training.",
            "The same rows are held out as before, and {n} new or changed rows are for training.",
            added,
        )
    return new, ""


def _gives_the_same_rows(new: Sandbox, found: Sample, new_numbers: Indices) -> bool:
    """Return whether no row has moved and the hold-out, as it stands, picks the rows that were found."""
    if not np.array_equal(new_numbers, np.arange(new.table.row_count)):
        return False
    if max(new.holdout.rows, default=0) >= new.table.row_count:
        return False
    held = dataset_of(new).held_out
    same_cases = not dataset_of(new).counted or np.array_equal(held.each_weight, found.each_weight)
    return same_cases and np.array_equal(held.rows, found.rows)
