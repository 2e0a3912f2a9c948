"""Lay the findings out as one HTML page, by the template `findings.html`."""

from entropy_gui._files.export.findings.page import FEW_ROWS, FindingsPage
from entropy_gui._files.export.pages import render

_CLASS_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#53657d", "#8f8500")  # Okabe, Ito


def _class_colour(place: int) -> str:
    return _CLASS_COLOURS[place] if place < len(_CLASS_COLOURS) else f"hsl({place * 222 % 360} 55% 55%)"


def page_html(page: FindingsPage) -> str:
    return render("findings.html", page=page, class_colour=_class_colour, few_rows=FEW_ROWS)
