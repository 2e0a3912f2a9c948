"""Hold the findings as worded parts, which the HTML page and the text each lay out in their own way."""

from entropy_gui._frozen import Frozen

FEW_ROWS = 10


class Bar(Frozen):
    """A bar stands for some rows, and shows what their target is like."""

    label: str
    size: str
    figure: str
    value: float = 0.0  # the rate, or the mean's distance from that of all rows
    shares: tuple[float, ...] = ()  # in place of the value, one for each name of the chart's legend
    is_rough: bool = False  # it rests on a handful of rows
    depth: int = 0  # in a tree
    is_divided: bool = False  # the bars under it are its parts
    aside: str = ""  # the range of the cut in its label


class BarChart(Frozen):
    bars: tuple[Bar, ...]
    size_heading: str
    heading: str
    legend: tuple[str, ...] = ()
    reference: float = 0.0  # the value of all rows


class Card(Frozen):
    title: str
    sentences: tuple[str, ...]
    chart: BarChart | None = None
    aside: str = ""


class BarScale(Frozen):
    """A scale turns values into shares of a chart's width."""

    low: float
    high: float

    def length(self, value: float) -> float:
        return round(abs(value) / (self.high - self.low or 1), 4)

    def place(self, value: float) -> float:
        return self.length(value - self.low)


class Section(Frozen):
    heading: str
    sentences: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    items: tuple[str, ...] = ()
    style: str = ""  # "warning", "pairs" of cards side by side, or "small"

    @property
    def _charts(self) -> list[BarChart]:
        return [card.chart for card in self.cards if card.chart]

    @property
    def scale(self) -> BarScale:
        """Return the scale that all of the section's charts share. It includes zero."""
        values = [0.0, *(bar.value for chart in self._charts for bar in chart.bars)]
        return BarScale(min(values), max(values))

    @property
    def has_reference_line(self) -> bool:
        return any(not chart.legend for chart in self._charts)

    @property
    def has_rough_bar(self) -> bool:
        return any(bar.is_rough and not bar.is_divided for chart in self._charts for bar in chart.bars)


class KeyFigure(Frozen):
    figure: str  # the one number to remember
    meaning: str  # what it is
    basis: str  # the counts behind it


class OverviewLine(Frozen):
    name: str
    explains: str
    length: float  # of its bar, as a share of the longest
    importance: str
    where: str  # the block with the highest rate or mean
    figure: str  # that rate or mean


class Overview(Frozen):
    subject: str  # what the figures are
    lines: tuple[OverviewLine, ...]
    remarks: tuple[str, ...]


class FindingsPage(Frozen):
    title: str
    about: str
    headline: KeyFigure
    summary: tuple[str, ...]
    overview: Overview | None
    sections: tuple[Section, ...]
