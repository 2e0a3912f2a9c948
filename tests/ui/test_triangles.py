"""Triangles are drawn, so no font needs to have them."""

from PySide6.QtCore import Qt

from entropy_gui._ui.widgets.triangles import TriangleButton


def test_a_triangle_is_painted_after_the_text_and_turns(ui):
    ui.keys("G")
    ui.press("Tree")
    (fold,) = [each for each in ui.window.findChildren(TriangleButton) if each.text() == "Table"]
    end = fold.rect().adjusted(fold.width() - 14, 4, -4, -4)

    def inked():
        picture = fold.grab(end).toImage()
        points = ((x, y) for x in range(end.width()) for y in range(end.height()))
        return {(x, y) for x, y in points if picture.pixelColor(x, y) == ui.stage.look.colour("accent")}

    folded = inked()
    ui.press("Table")
    assert folded
    assert inked() not in (folded, set())
    assert not any(set(text) & set("▾▸▴") for text in ui.texts())


def test_only_the_sorted_column_has_a_triangle(ui):
    model, header = ui.desk.table.model(), ui.desk.table.horizontalHeader()
    place = header.rect().center()
    place.setX(header.sectionViewportPosition(1) + 10)
    ui.click(header, place)
    icons = [model.headerData(i, Qt.Orientation.Horizontal, Qt.ItemDataRole.DecorationRole) for i in range(3)]
    assert [icon is not None for icon in icons] == [False, True, False]
