"""Show what a scene says: its title, and under it a question or a few lines of text."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from entropy_gui._sandbox.scene import SceneWords
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.theme.paragraphs import Paragraphs
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Painted

_TITLE_SIZE, _MAX_TITLE_HEIGHT = 18, 66
_TEXT_SIZE, _MAX_TEXT_HEIGHT = 16, 100
_SLIDE_TITLE_SIZE, _SLIDE_TEXT_SIZE, _SLIDE_MARGIN, _SLIDE_GAP = 32, 23, 40, 22
_SLIDE_SPACING = 0.55


@guarded
class SceneHeading(Painted):
    """Stands above the stage. In class the answer takes the question's place, and the stage holds still."""

    def __init__(self, scenes: ScenePlayer, look: Look, in_class: bool) -> None:
        super().__init__(look)
        self._scenes, self._in_class = scenes, in_class
        self._laid_out: tuple[object, ...] = ()
        self._title = self._text = self._answer = Paragraphs("", 1, _TEXT_SIZE)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def follow(self) -> None:
        scene = self._scenes.current
        title, words = (scene.title, scene.shown_words) if scene else ("", SceneWords())
        # At the desk, the scene's tab shows a title that has no text under it.
        self.setVisible(scene is not None and not words.alone and bool(self._in_class or words.text or words.answer))
        if self._laid_out != (title, words, self.width()):
            self._laid_out = (title, words, self.width())
            width = self.width() / self.look.scale - 2 * PAD
            self._title = Paragraphs.fitted(title, width, _MAX_TITLE_HEIGHT, _TITLE_SIZE, bold=True)
            self._text = Paragraphs.fitted(words.text, width, _MAX_TEXT_HEIGHT, _TEXT_SIZE)
            self._answer = Paragraphs.fitted(words.answer, width, _MAX_TEXT_HEIGHT, _TEXT_SIZE)
            heights = self._text.height, self._answer.height
            self.setFixedHeight(
                self.look.px(self._title.height + (max(heights) if self._in_class else sum(heights)) + 12)
            )
        self.setAccessibleName(title)
        self.setAccessibleDescription(words.answer if self._scenes.shows_answer else words.text)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.follow()

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        self._title.paint(painter, PAD, 4)
        top, bottom = 4 + self._title.height, self.height() / self.look.scale - 2
        if self._scenes.shows_answer:
            self._answer.paint(painter, PAD, top, "accent")
        else:
            self._text.paint(painter, PAD, top)
        if not self._in_class:
            self._answer.paint(painter, PAD, top + self._text.height, "accent")
        painter.line(PAD, bottom, self.width() / self.look.scale - PAD, bottom, "rule")


@guarded
class TextSlide(Painted):
    """Takes the place of the stage for a scene that is text alone. Its answer appears under its text."""

    def __init__(self, scenes: ScenePlayer, look: Look, in_class: bool) -> None:
        super().__init__(look)
        self._scenes, self._in_class = scenes, in_class
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def is_wanted(self) -> bool:
        return self._scenes.current is not None and self._scenes.current.words.alone

    @property
    def _shows_answer(self) -> bool:
        return self._scenes.shows_answer or not self._in_class

    def follow(self) -> None:
        self.setVisible(self.is_wanted)
        if scene := self._scenes.current:
            words = scene.shown_words
            self.setAccessibleName(scene.title)
            self.setAccessibleDescription(f"{words.text}\n{words.answer}" if self._shows_answer else words.text)
        self.update()

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        if (scene := self._scenes.current) is None:
            return
        words = scene.shown_words
        width = self.width() / self.look.scale - 2 * _SLIDE_MARGIN
        height = self.height() / self.look.scale - _SLIDE_MARGIN
        title = Paragraphs.fitted(scene.title, width, height / 3, _SLIDE_TITLE_SIZE, bold=True)
        room, both = height - title.height - 2 * _SLIDE_GAP, f"{words.text}\n{words.answer}".strip()
        body = Paragraphs.fitted(both, width, room, _SLIDE_TEXT_SIZE, spacing=_SLIDE_SPACING)
        text = Paragraphs(words.text, width, body.size, spacing=_SLIDE_SPACING)
        top = _SLIDE_MARGIN / 2 + max(room - body.height, 0) * 0.4
        title.paint(painter, _SLIDE_MARGIN, top)
        top += title.height + _SLIDE_GAP / 3
        painter.line(_SLIDE_MARGIN, top, _SLIDE_MARGIN + 64, top, "accent", 3)
        text.paint(painter, _SLIDE_MARGIN, top + _SLIDE_GAP)
        if self._shows_answer:
            answer = Paragraphs(words.answer, width, body.size, spacing=_SLIDE_SPACING)
            answer.paint(painter, _SLIDE_MARGIN, top + 1.6 * _SLIDE_GAP + text.height, "accent")
