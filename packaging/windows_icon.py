"""The program's icon as Windows wants it: one .ico file with a picture for each size."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = (16, 20, 24, 32, 48, 64, 256)
_HEADER, _ENTRY = struct.Struct("<3H"), struct.Struct("<4B2H2I")


def _png(drawing: QSvgRenderer, size: int) -> bytes:
    image, buffer = QImage(size, size, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing.render(painter)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def write_icon(svg: Path, ico: Path) -> None:
    """Qt's own writer of this format takes one size only."""
    pictures = [_png(QSvgRenderer(str(svg)), size) for size in SIZES]
    directory, offset = _HEADER.pack(0, 1, len(SIZES)), _HEADER.size + _ENTRY.size * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        directory += _ENTRY.pack(size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)  # 0 stands for 256
        offset += len(picture)
    ico.write_bytes(directory + b"".join(pictures))
