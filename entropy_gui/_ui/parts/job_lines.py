"""Show a line for each piece of long work: what it is, how far it has come, and a button that cancels it."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from entropy_gui._i18n import _
from entropy_gui._ui.session.jobs import Job
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import LineLabel, button, column, row

_TICK = 120  # milliseconds; quicker work shows no progress, so that nothing flickers
_STEPS = 1000
_MAX_LINES = 3


class JobLine(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("busy")
        self._session, self._name = session, ""
        self.doing, self.bar = LineLabel(), QProgressBar(textVisible=False)
        self.bar.setAccessibleName(_("Progress"))
        self.cancel = button(_("Cancel"), self._cancel, "quiet")
        layout = row(self.doing, self.bar, self.cancel, spacing=12, margins=(10, 0, 4, 0))
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def follow(self, job: Job) -> None:
        self._name = job.name
        text, seconds = job.label, int(time.monotonic() - job.began)
        if seconds:  # a step that cannot report its share is still seen to be alive
            text = _("{doing} {seconds} s", doing=text, seconds=seconds)
        if job.writes and self._session.jobs.after_writes:
            text = _("{doing} · The window closes when this ends.", doing=text)
        self.doing.say(text)
        self.bar.setMaximum(_STEPS if 0 < job.share < 1 else 0)  # with no maximum, the bar runs to and fro
        self.bar.setValue(int(job.share * _STEPS))

    def _cancel(self) -> None:
        name = self._name
        self._session.jobs.cancel(name)
        if name == "sort":
            self._session.set_view(sort_column=None, descending=False)


class JobLines(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._jobs = session.jobs
        self.lines = [JobLine(session) for _each in range(_MAX_LINES)]
        self.setLayout(column(*self.lines, spacing=4, margins=(0, 0, 0, 0)))
        self._ticker = QTimer(self, interval=_TICK)
        self._ticker.timeout.connect(self._show_jobs)
        self._jobs.changed.connect(self._show_jobs)
        self._show_jobs()

    def _show_jobs(self) -> None:
        jobs = [job for job in self._jobs.running.values() if job.label]
        if not jobs:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()
        shown = [job for job in jobs if time.monotonic() - job.began > _TICK / 1000 * 0.9]  # a timer may be early
        for i, line in enumerate(self.lines):
            line.setVisible(i < len(shown))
            if i < len(shown):
                line.follow(shown[i])
        self.setVisible(bool(shown))
