"""Put every error into words for the user, and log the unexpected ones."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from entropy_gui._errors import UserError
from entropy_gui._files.atomic import FileInUse
from entropy_gui._home import home
from entropy_gui._i18n import _


class MessageButton(NamedTuple):
    """A button beside a message offers a way out."""

    text: str
    run: Callable[[], object]


LOG_NAME = "entropy-gui.log"
_log = logging.getLogger(__name__)


class Errors(QObject):
    reported = Signal(object, object)  # a UserError and its offers

    def report(self, error: BaseException, offers: Sequence[MessageButton] = ()) -> None:
        if isinstance(error, MemoryError):
            error = UserError(_("There is not enough memory for this."))
        elif not isinstance(error, UserError):
            _log.error("Unexpected error", exc_info=error)
            error = UserError(
                _("Something went wrong: {error}", error=f"{type(error).__name__}: {error}"),
                _("Your work is still here. The details are in {path}.", path=str(home() / LOG_NAME)),
            )
        self.reported.emit(error, offers)

    def report_unwritten(self, error: BaseException, again: Callable[[], object]) -> None:
        self.report(error, [MessageButton(_("Try again"), again)] if isinstance(error, FileInUse) else [])
