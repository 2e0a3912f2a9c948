"""Offer to take values such as 1, 2 and 3 as categories before ID3 grows a tree.

Exercises often number their categories. Cut as numbers, they give a tree that is not the one in the book.
"""

from collections.abc import Callable
from functools import partial
from weakref import WeakSet

import numpy as np
from PySide6.QtWidgets import QApplication

from entropy_gui._files.column_edits import change_column
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.table import ColumnChange, Kind, Table
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.dialogs import Answer

_MAX_VALUES = 5


def _is_numbered(data: Dataset, feature: int) -> bool:
    """Tell whether a feature counts from 0 or 1 through three to five values that recur. Two split alike either way."""
    values = data.values(feature)
    if data.column(feature).kind is not Kind.NUMERIC or (values < 0).any() or (values > _MAX_VALUES).any():
        return False
    known = values[~np.isnan(values)]
    distinct = np.unique(known).tolist()
    count = len(distinct)
    return 3 <= count <= _MAX_VALUES and count < len(known) and distinct in ([*range(count)], [*range(1, count + 1)])


class CategoryOffer:
    """This part of the session asks once for each table."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._declined: WeakSet[Table] = WeakSet()

    def before(self, grow: Callable[[], object]) -> None:
        """Make the offer, if there is one to make, and then grow the tree unless the user cancels."""
        self._session.finish_input()
        data = self._session.analysis.data
        is_settled = data.table.built_in or data.table in self._declined or self._session.stack.lesson
        features = [] if is_settled else [each for each in data.features if _is_numbered(data, each)]
        answer = self._ask(data, features) if features else Answer.No
        if answer == Answer.Yes:
            self._session.prepare_setting(_("Converting…"), partial(_as_categories, features), grow)
        elif answer == Answer.No:
            self._declined.add(data.table)
            grow()

    @staticmethod
    def _ask(data: Dataset, features: list[int]) -> Answer:
        question = _(
            "The values of {columns} are a few whole numbers. "
            "As categories, each value gets its own branch, as in ID3. As numbers, they are cut in two.",
            columns=_(", ").join(_("“{name}”", name=data.name_of(each)) for each in features),
        )
        words = {Answer.Yes: _("Take them as categories"), Answer.No: _("Keep them as numbers")}
        return dialogs.tell(QApplication.activeWindow(), question, Answer.Yes | Answer.No | Answer.Cancel, words)


def _as_categories(features: list[int], sandbox: Sandbox, _progress: Progress) -> Sandbox:
    for feature in features:
        sandbox = change_column(sandbox, feature, ColumnChange(Kind.CATEGORICAL))
    return Analysis(sandbox).sandbox
