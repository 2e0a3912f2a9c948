"""Paint the two parts that every side panel is made of: one large number, and lines of arithmetic."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.text.working import WorkingStep
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.theme.wrapping import wrap_formula, wrap_prose
from entropy_gui._ui.widgets.controls import frame
from entropy_gui._ui.widgets.guard import guarded

PAD = 14
_LINE = 18


class Said(NamedTuple):
    """A headline says these things."""

    title: str
    number: str
    unit: str
    line: str  # a sentence on the number
    colour: str = "soft"  # of that line


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setObjectName("plain")
    area.setWidget(frame(layout, "plain"))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


@guarded
class Painted(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            qt.fillRect(event.rect(), self.look.colour("card"))
            qt.scale(self.look.scale, self.look.scale)
            self.paint(Painter(qt, self.look), QRectF(event.rect()))


class Headline(Painted):
    """Show one large number with its title. In lecture mode it is a band across the top."""

    def __init__(self, look: Look, band: bool = False, brief: bool = False) -> None:
        """Make a headline. A brief one leaves its line to the panel, which can give it all the room that it needs."""
        super().__init__(look)
        self.title = self.number = self.unit = self.line = ""
        self._colour, self._band, self._brief = "soft", band, brief
        self.setFixedHeight(look.px(58 if band else 78 if brief else 116))

    def say(self, title: str, number: str, unit: str, line: str, colour: str, *, hidden: bool) -> None:
        if hidden:
            number, line, colour = "?", _("Answers are hidden. Press H to reveal them."), "soft"
        self.title, self.number, self.unit, self.line, self._colour = title, number, unit, line, colour
        self.setAccessibleName(f"{title} {number} {unit}")
        self.setAccessibleDescription(line)
        self.update()

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        right = self.width() / self.look.scale - PAD
        x, title_y, line_y = float(PAD), 17, 90
        width = painter.text(PAD, 29 if self._band else 54, self.number, 44, "accent", bold=True)
        if self._band:
            x, title_y, line_y = PAD + max(width, 140) + 18, 11, 30
        else:
            painter.text(PAD + width + 8, 64, self.unit, 15, "soft", most=right - PAD - width - 8)
        title = f"{self.title} ({self.unit})" if self._band and self.unit else self.title
        painter.text(x, title_y, title, 15 if self._band else 14, bold=True, most=right - x)
        if self._brief:
            return
        first, *rest = wrap_prose(self.line, right - x, 13)
        painter.text(x, line_y, first, 13, self._colour, most=right - x)
        painter.text(x, line_y + 17, " ".join(rest), 13, self._colour, most=right - x)


@guarded
class StepList(Painted):
    pointed_at = Signal(object)  # a block, or None

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.steps: list[WorkingStep] = []
        self._highlighted: int | None = None
        self._laid: list[tuple[QRectF, list[str], list[str]]] = []
        self.setAccessibleName(_("The working"))

    def show_steps(self, steps: list[WorkingStep], hidden: bool, revealed: int = 0) -> None:
        """Show the working or, while answers are hidden, only its first `revealed` steps."""
        self.steps = steps[:revealed] if hidden else steps
        self.setAccessibleDescription("\n".join(f"{step.caption} {self._result(step)}" for step in self.steps))
        self._lay_out()

    def highlight(self, block: int | None) -> None:
        self._highlighted = block
        self.update()

    def _result(self, step: WorkingStep) -> str:
        return f"= {step.result}" if step.result else ""

    def _lay_out(self) -> None:
        self._laid, top, width = [], 0.0, self.width() / self.look.scale - 2 * PAD
        for step in self.steps:
            captions = wrap_prose(step.caption, width, 12)[:3]
            lines = wrap_formula(step.formula, width, 13)
            if text_width(lines[-1]) + text_width(self._result(step), 13, True) + 8 > width:
                lines.append("")
            formula_height = _LINE * len(lines) if step.result else 0
            rect = QRectF(4, top, width + 2 * PAD - 8, 16 * len(captions) + formula_height + 12)
            self._laid.append((rect, captions, lines))
            top = rect.bottom()
        if self.minimumHeight() != self.look.px(top):
            self.setFixedHeight(self.look.px(top))
        self.update()

    def rect_of(self, step: int) -> QRectF:
        return self._laid[step][0]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        right = self.width() / self.look.scale - PAD
        exposed = QRectF(exposed.topLeft() / self.look.scale, exposed.size() / self.look.scale)
        for step, (rect, captions, lines) in zip(self.steps, self._laid, strict=True):
            if not rect.intersects(exposed):
                continue
            if step.block is not None and step.block == self._highlighted:
                painter.box(rect, "wash", 6)
            y = rect.top() - 3
            for caption in captions:
                y += 16
                painter.text(PAD, y, caption, 12, "soft", most=right - PAD)
            for line in lines:
                y += _LINE
                painter.text(PAD, y, line, most=right - PAD)
            painter.text(right, y, self._result(step), 13, "accent" if step.final else "ink", bold=True, align=RIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self.look.scale
        under = (step for step, laid in zip(self.steps, self._laid, strict=True) if laid[0].contains(point))
        self.pointed_at.emit(next((step.block for step in under), None))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(None)
