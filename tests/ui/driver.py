"""Works the real window with mouse and keys, and reads back what it painted."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

from entropy_gui._files.export.formats import write_export
from entropy_gui._files.export.writers import Subject
from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.export.drawing import draw
from entropy_gui._ui.theme import painter
from entropy_gui._ui.views.strip.interaction.canvas import StripCanvas

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window, qtbot, monkeypatch):
        self.window, self.qtbot, self.session = window, qtbot, window.session
        self.errors, self._painted = [], None
        self.session.errors.reported.connect(lambda error: self.errors.append(str(error)))
        paint_text, paint_still = painter.Painter.text, StripCanvas._paint_still

        def record(pen, x, y, text, *arguments, **options):
            if self._painted is not None and text:
                self._painted.append(text)
            return paint_text(pen, x, y, text, *arguments, **options)

        def record_still(strip, frame):
            """What is painted once into a pixmap stays on screen until the next pixmap."""
            outer, self._painted = self._painted, []
            pixmap = paint_still(strip, frame)
            strip.still_texts, self._painted = self._painted, outer
            return pixmap

        def record_many(own, placed, *style):
            placed = list(placed)
            if self._painted is not None:
                self._painted += [text for _point, text in placed]
            paint_many(own, placed, *style)

        paint_many = painter.Painter.texts
        monkeypatch.setattr(painter.Painter, "text", record)
        monkeypatch.setattr(painter.Painter, "texts", record_many)
        monkeypatch.setattr(StripCanvas, "_paint_still", record_still)

    @property
    def desk(self):
        return self.window.workspace

    @property
    def stage(self):
        return self.desk.stage.canvas

    @property
    def analysis(self):
        return self.session.analysis

    def settle(self):
        self.qtbot.waitUntil(lambda: self.session.jobs.idle, timeout=60_000)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def texts(self, widget=None):
        """Every piece of text that is on screen now."""
        widget = widget or self.window
        self.settle()
        self._painted = []
        widget.grab()
        painted, self._painted = self._painted, None
        painted += [
            text for strip in widget.findChildren(StripCanvas) if strip.isVisible() for text in strip.still_texts
        ]
        shown = [
            child for kind in (QLabel, QAbstractButton) for child in widget.findChildren(kind) if child.isVisible()
        ]
        return painted + [child.text() for child in shown if child.text()]

    def shows(self, part):
        return any(part in text for text in self.texts())

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def keys(self, *names, wait=True):
        for name in names:
            self.focus()
            pressed = QKeySequence(name)[0]
            QTest.keyClick(self.window.windowHandle(), pressed.key(), pressed.keyboardModifiers())
            if wait:
                self.settle()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.keys("Return")

    def press(self, text):
        (button,) = [b for b in self.window.findChildren(QAbstractButton) if b.isVisible() and b.text() == text]
        self.click(button, button.rect().center())

    def choose(self, menu, *texts):
        """An entry of a menu, through its submenus."""
        for text in texts:
            if isinstance(menu, QMenu):
                menu.aboutToShow.emit()
            action = min((a for a in menu.actions() if a.text().startswith(text)), key=lambda a: len(a.text()))
            menu = action.menu()
        action.trigger()
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.settle()

    def menu(self, *texts):
        self.choose(self.window.menuBar(), *texts)

    def lessons(self, *texts):
        self.choose(self.desk.toolbar.lessons_button.menu(), *texts)

    def command(self, name):
        """Run what the list of commands finds first for these words."""
        self.keys("Ctrl+K")
        field = QApplication.activeModalWidget().field
        field.setText(name)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def explore(self):
        self.press(_("Explore"))

    def _in_window(self, widget, point):
        surface = widget.viewport() if hasattr(widget, "viewport") else widget
        return surface.mapTo(self.window, QPointF(point).toPoint())

    def hover(self, widget, point):
        QTest.mouseMove(self.window.windowHandle(), self._in_window(widget, point))

    def hold(self, widget, point, modifier=PLAIN):
        self.hover(widget, point)
        QTest.mousePress(self.window.windowHandle(), LEFT, modifier, self._in_window(widget, point))

    def release(self, widget, point):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, PLAIN, self._in_window(widget, point))
        self.settle()

    def click(self, widget, point, modifier=PLAIN):
        QTest.mouseClick(self.window.windowHandle(), LEFT, modifier, self._in_window(widget, point))
        self.settle()

    def double_click(self, widget, point):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, PLAIN, self._in_window(widget, point))
        self.settle()

    def drag(self, widget, start, end, modifier=PLAIN):
        self.hold(widget, start, modifier)
        for share in (0.3, 0.7, 1):
            self.hover(widget, start + (end - start) * share)
        self.release(widget, end)

    def right_click(self, widget, point):
        at = QPointF(point).toPoint()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at))
        QApplication.sendEvent(widget.viewport(), event)
        return QApplication.activePopupWidget()

    def scroll(self, widget, point, notches):
        self.hover(widget, point)
        turn, nothing = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(
            point, widget.mapToGlobal(point), QPoint(), turn, nothing, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(widget.viewport(), event)
        self.settle()

    def at(self, value, low=False):
        """The place of a value on the strip: among the marks or, if low, under them."""
        frame = self.stage.figure.frame
        return (
            QPointF(frame.axis.x(value), frame.plot.bottom() - 4 if low else frame.room.center().y())
            * self.stage.look.scale
        )

    def mark(self, row):
        marks = self.stage.figure.frame.marks
        i = marks.rows.tolist().index(row)
        return QPointF(marks.xs[i], marks.ys[i]) * self.stage.look.scale

    def click_feature(self, name):
        panel = self.desk.features
        index = panel.model.index([self.analysis.data.name_of(f) for f in panel.model.features].index(name))
        panel.list.scrollTo(index)
        self.click(panel.list, panel.list.visualRect(index).center())

    def click_row(self, place, modifier=PLAIN):
        table = self.desk.table
        table.scrollTo(index := table.model().index(place, 0))
        self.click(table, table.visualRect(index).center(), modifier)

    def column_menu(self, name, *texts):
        """Choose from the menu of a column's heading in the table."""
        header = self.desk.table.horizontalHeader()
        headings = [header.model().headerData(i, Qt.Orientation.Horizontal) for i in range(header.count())]
        section = next(i for i, heading in enumerate(headings) if name in heading.split())
        self.choose(self.right_click(header, QPoint(header.sectionViewportPosition(section) + 9, 9)), *texts)

    def open(self, path, text=None, to_strip=True):
        """Open a file. If it asks which column is the target, go on to the strip without an answer."""
        if text is not None:
            path.write_text(text, encoding="utf-8")
        self.window.documents.open_path(path)
        self.settle()
        if to_strip and self.session.view.stage is Stage.COLUMNS:
            self.session.set_view(stage=Stage.STRIP)
            self.settle()


def export(what, path, sandbox, view):
    write_export(what, path, Subject(sandbox, view, draw=draw))
