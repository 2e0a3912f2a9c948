"""Paint the features with their scores as bars, the line where chance ends, and the pairs."""

from PySide6.QtCore import QRectF

from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.views.ranking.rows import PairRow, Row

_INSET = 10
_PLAIN, _REMARK, _FLAG, _LINE, _VERDICT = 38, 14, 24, 20, 30  # heights
_NAME = 17
LINK_SIZE = 12


def _above(row: Row) -> int:
    if row.nothing_found:
        return _VERDICT
    return _LINE if row.line_above else 0


def _below(row: Row) -> int:
    return _LINE if row.line_below else 0


def row_height(row: Row) -> int:
    """Return a row's height. A remark takes a line of its own, unless it stands in place of the bar."""
    remarks = len(row.remarks) if row.share is not None else 0
    return _above(row) + _PLAIN + _REMARK * remarks + (_FLAG if row.flag else 0) + _below(row)


def feature_rect(rect: QRectF, row: Row) -> QRectF:
    """Return a row's rectangle without the line where chance ends."""
    return rect.adjusted(0, _above(row), 0, -_below(row))


def _flag_rect(rect: QRectF, row: Row) -> QRectF:
    own = feature_rect(rect, row)
    return QRectF(own.left() + _INSET - 4, own.bottom() - _FLAG - 1, own.width() - 2 * _INSET + 8, _FLAG - 3)


def flag_link_rect(rect: QRectF, row: Row) -> QRectF:
    flag = _flag_rect(rect, row)
    flag.setLeft(flag.right() - (text_width(row.flag.words.link, LINK_SIZE, True) + 12 if row.flag else 0))
    return flag


def paint_feature(painter: Painter, rect: QRectF, row: Row, bold: bool = False, links: bool = False) -> None:
    own = feature_rect(rect, row)
    left, right, y = own.left() + _INSET, own.right() - _INSET, own.top() + 13
    taken = painter.text(right, y, row.figure, 13, "soft" if row.dull or row.greyed else "ink", align=RIGHT)
    painter.text(
        left,
        y,
        row.name,
        13,
        "soft" if row.greyed else "ink",
        bold=bold,
        most=right - left - taken - 8,
        among=row.among,
    )
    if row.share is not None:
        painter.box(QRectF(left, y + 10, right - left, 5), "rule", 2.5)
        if row.share > 0:
            colour = "faint" if row.dull or row.greyed else "accent"
            painter.box(QRectF(left, y + 10, max((right - left) * row.share, 3), 5), colour, 2.5)
    first_remark = y + 14 if row.share is None else y + 13 + _REMARK
    for line, remark in enumerate(row.remarks):
        painter.text(left, first_remark + _REMARK * line, remark, 11, "soft", most=right - left)
    if row.flag:
        flag, (warning, link, _entry) = _flag_rect(rect, row), row.flag.words
        if not links:  # at full width it would read as a heading of the rows below
            flag.setWidth(text_width(warning, 12) + 10)
        painter.box(flag, "notice", 5, "best", 0.5)
        middle = flag.center().y()
        taken = painter.text(right - 1, middle, link, LINK_SIZE, "accent", bold=True, align=RIGHT) if links else 0
        painter.text(left + 1, middle, warning, 12, most=right - left - taken - 6)
    if row.nothing_found:
        verdict = QRectF(left - _INSET, rect.top() + 1, rect.width(), _VERDICT - 5)
        painter.box(verdict, "notice", 6)
        centre, most = verdict.center(), verdict.width() - 4
        painter.text(centre.x(), centre.y(), row.line_above, 12, bold=True, align=CENTRE, most=most)
    elif row.line_above:
        _paint_line(painter, left, right, rect.top() + _LINE / 2, row.line_above)
    if row.line_below:
        _paint_line(painter, left, right, rect.bottom() - _LINE / 2, row.line_below)


def _paint_line(painter: Painter, left: float, right: float, y: float, text: str) -> None:
    middle = (left + right) / 2
    half = painter.text(middle, y, text, 12, "best", align=CENTRE, most=right - left) / 2 + 5
    if middle - half > left:
        painter.line(left, y, middle - half, y, "best", dashed=True)
        painter.line(right, y, middle + half, y, "best", dashed=True)


def _pair_lines(pair: PairRow, width: float) -> list[str]:
    joined = f"{pair.first} + {pair.second}"
    fits = text_width(joined) + text_width(pair.figure) + 8 <= width - 2 * _INSET
    return [joined] if fits else [pair.first, f"+ {pair.second}"]


def pair_height(pair: PairRow, width: float) -> int:
    return _NAME * len(_pair_lines(pair, width)) + 3


def paint_pair(painter: Painter, rect: QRectF, pair: PairRow) -> None:
    left, right, y = rect.left() + _INSET, rect.right() - _INSET, rect.top() + 11
    taken = painter.text(right, y, pair.figure, 13, align=RIGHT) + 8
    first, *rest = _pair_lines(pair, rect.width())
    painter.text(left, y, first, most=right - left - taken, among=pair.among)
    for second in rest:
        painter.text(left, y + _NAME, second, most=right - left, among=(f"+ {name}" for name in pair.among))
