"""Lay out a lecturer's text, with its sub- and superscripts, for the screen and for print."""

from PySide6.QtGui import QAbstractTextDocumentLayout, QPalette, QTextCharFormat, QTextCursor, QTextDocument

from entropy_gui._sandbox.text.scripts import Script, runs_of
from entropy_gui._ui.theme.look import font
from entropy_gui._ui.theme.painter import Painter

_SMALLEST_SIZE = 9
_ALIGNMENTS = {
    Script.NORMAL: QTextCharFormat.VerticalAlignment.AlignNormal,
    Script.SUB: QTextCharFormat.VerticalAlignment.AlignSubScript,
    Script.SUPER: QTextCharFormat.VerticalAlignment.AlignSuperScript,
}


class Paragraphs:
    """Holds a text that is wrapped to a width. It is inserted run by run, so nothing in it is ever read as HTML."""

    def __init__(self, text: str, width: float, size: int, bold: bool = False, spacing: float = 0) -> None:
        """Lay out the text. `spacing` is the room between two typed lines, as a share of the size of type."""
        self._document = QTextDocument()
        self._document.setDefaultFont(font(size, bold))
        self._document.setDocumentMargin(0)
        self._document.setUseDesignMetrics(True)
        self._document.setTextWidth(width)
        cursor = QTextCursor(self._document)
        block = cursor.blockFormat()
        block.setBottomMargin(spacing * size)
        cursor.setBlockFormat(block)
        for run in runs_of(text):
            style = QTextCharFormat()
            style.setVerticalAlignment(_ALIGNMENTS[run.script])
            cursor.insertText(run.text, style)
        self.size = size
        self.height = self._document.size().height() if text else 0.0

    @classmethod
    def fitted(
        cls, text: str, width: float, height: float, largest: int, bold: bool = False, spacing: float = 0
    ) -> "Paragraphs":
        """Lay out the text in the largest type, up to `largest`, that fits the height."""
        laid_out = cls(text, width, largest, bold, spacing)
        while laid_out.height > height and laid_out.size > _SMALLEST_SIZE:
            laid_out = cls(text, width, laid_out.size - 1, bold, spacing)
        return laid_out

    def paint(self, painter: Painter, x: float, y: float, colour: str = "ink") -> None:
        """Paint the text with its top left corner at this point."""
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, painter.colour(colour))
        context.palette = palette
        with painter.moved(x, y):
            self._document.documentLayout().draw(painter.qt, context)
