"""Tell the user what a half-typed table still needs."""

import numpy as np

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.data.class_counts import guessed_class_counts
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.table import BLANK_CODE


def still_needed(data: Dataset) -> str:
    """Say what to type next. The text is empty once there is something to score."""
    grid, target = data.table.grid, data.name_of(data.target.column)
    if grid is None or not grid.lines:
        return _("Type the columns' names in the first line, with Tab between them and Enter at the end.")
    if grid.width < 2:
        return _("Add another column. The last one is the target: the class to predict.")
    if len(grid.lines) < 2:
        return _("Now type the rows. The last column, “{name}”, is the target.", name=target)
    if not grid.target_chosen and guessed_class_counts(data.table):
        return _("When all the rows are typed, press “Take as counts of each class”.")
    classes = np.unique(data.classes.of_row[data.classes.of_row != BLANK_CODE])
    if not len(classes):
        return _("A row counts once it has a value for the target, “{name}”.", name=target)
    if len(classes) == 1 and not data.measure:
        return _("One class so far, “{value}”. Scores begin with the second.", value=data.classes.names[classes[0]])
    return ""


def loose_end(data: Dataset) -> str:
    """Point out something that was typed but takes no part yet, if there is such a thing."""
    columns = data.table.columns
    if unfinished := int(np.count_nonzero(data.classes.of_row == BLANK_CODE)) - data.blank_target_rows:
        return ngettext(
            "The last row counts once it has a value for “{name}”.",
            "The last {n} rows count once they have a value for “{name}”.",
            unfinished,
            name=data.name_of(data.target.column),
        )
    if empty := [feature for feature in data.features if not columns[feature].known().any()]:
        return _("“{name}” is still empty, and scores 0.", name=data.name_of(empty[0]))
    return ""
