"""The findings as worded parts, which each renderer lays out in its own way."""

from dataclasses import dataclass

FEW_ROWS = 10


@dataclass(frozen=True)
class Bar:
    """Some rows, and what their target is like."""

    label: str
    size: str
    figure: str
    value: float = 0.0  # the rate, or the mean's distance from that of all rows
    shares: tuple[float, ...] = ()  # in place of the value, one for each name of the chart's legend
    is_rough: bool = False  # it rests on a handful of rows
    depth: int = 0  # in a tree
    is_divided: bool = False  # the bars under it are its parts


@dataclass(frozen=True)
class Chart:
    bars: tuple[Bar, ...]
    size_heading: str
    heading: str
    legend: tuple[str, ...] = ()
    reference: float = 0.0  # the value of all rows


@dataclass(frozen=True)
class Card:
    title: str
    sentences: tuple[str, ...]
    chart: Chart | None = None
    aside: str = ""


@dataclass(frozen=True)
class Section:
    heading: str
    sentences: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    items: tuple[str, ...] = ()
    style: str = ""  # "warning", "pairs" of cards side by side, or "small"


@dataclass(frozen=True)
class Page:
    title: str
    about: str
    figure: str  # the one number to remember
    meaning: str  # what it is
    basis: str  # the counts behind it
    summary: tuple[str, ...]
    sections: tuple[Section, ...]
