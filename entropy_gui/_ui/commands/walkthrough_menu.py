"""Step through a tree's worked solution: the user's own tree, or the one that ID3, C4.5 or CART grows."""

from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._lessons.library import Lesson
from entropy_gui._lessons.walkthrough import walkthrough
from entropy_gui._sandbox.edits.presets import PRESETS, grow_as
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._ui.parts.numbered_categories import CategoryOffer
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import entry


def _work_through(session: Session, player: LessonPlayer, preset: str) -> None:
    """Start the walkthrough. A preset's tree and settings stay in the user's sandbox, as one step of undo."""

    def title() -> str:
        return PRESETS[preset].name if preset else _("The tree, worked")

    def work(sandbox: Sandbox, progress: Progress) -> tuple[Sandbox, str, Lesson]:
        sandbox, limit = grow_as(sandbox, PRESETS[preset], part_of(progress, 0, 0.5)) if preset else (sandbox, "")
        return sandbox, limit, walkthrough(sandbox, title, part_of(progress, 0.5, 1))

    def done(worked: tuple[Sandbox, str, Lesson]) -> None:
        if preset:
            session.edit_with_remark(lambda _sandbox: worked[:2])
            session.set_view(stage=Stage.TREE)
        player.play(worked[2])

    if player.is_walkthrough:
        player.leave()
    start = partial(session.edit_slowly, _("Working the tree"), work, done)
    if preset == "id3":
        session.part(CategoryOffer).before(start)
    else:
        start()


def fill_walkthrough_menu(session: Session, player: LessonPlayer, menu: QMenu) -> None:
    sandbox = session.stack.below_lesson.sandbox if player.is_walkthrough else session.sandbox
    if sandbox.whole_tree.split:
        entry(menu, _("This tree, as it stands"), partial(_work_through, session, player, ""))
        menu.addSeparator()
    for name, preset in PRESETS.items():
        entry(menu, _(preset.title), partial(_work_through, session, player, name)).setEnabled(preset.applies(sandbox))
