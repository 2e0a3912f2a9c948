"""Copy text or a picture that takes a while to make."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication, QImage

from entropy_gui._i18n import _
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.session import Session


def copy_slowly(session: Session, make: Callable[[Progress], QImage | str], doing: str) -> None:
    def take(made: QImage | str) -> None:
        clipboard = QGuiApplication.clipboard()
        if isinstance(made, str):
            clipboard.setText(made)
        else:
            clipboard.setImage(made)
        session.publish(_("Copied to the clipboard."))

    session.jobs.start("copy", make, take, doing)
