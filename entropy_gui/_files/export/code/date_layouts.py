"""Work out where the year, month, day and time stand in the dates of a column.

A *shape* is a text with every digit written as 9, such as "9/99/9999". Its *layout* gives each part of the date as a
fixed text or as a start and a stop, as cell_readers.in_iso_form takes them. No rule for dates is repeated here: the
possible layouts are tried on sample dates, and the one that agrees with the program's own reader is kept.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import product

from entropy_gui._files.export.code.cell_readers import read_date, shape_of
from entropy_gui._sandbox.data.formatting import moment

Place = tuple[int, int]
Layout = dict[str, str | Place]
Reader = Callable[[Sequence[str]], list[float | None]]

_MAX_SHAPES = 400
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAY_ORDERS = (
    ("year", "month", "day"),
    ("day", "month", "year"),
    ("month", "day", "year"),
    ("day", "year"),
    ("year", "day"),
    ("year", "month"),
    ("month", "year"),
    ("year",),
    (),
)
_TIME_PARTS = ("hour", "minute", "second")
# Every part fits in one digit in the first, and needs two in the second. The third tells 12 am from 12 pm.
_SAMPLES = (datetime(2021, 3, 4, 5, 6, 7), datetime(1987, 11, 10, 11, 58, 59), datetime(2068, 12, 25, 12, 30, 0))


def date_layouts(examples: list[str], clock: bool, read: Reader) -> dict[str, Layout]:
    """Return the layout of each shape among the examples, and of the shapes that other days would have.

    `read` is the program's own reader, which gives the seconds that each text stands for.
    """
    by_shape = {shape_of(text): text for text in examples}
    texts = list(by_shape.values())[:_MAX_SHAPES]
    for text in list(texts):
        for variant in _variants(text):
            if shape_of(variant) not in by_shape and len(texts) < _MAX_SHAPES:
                by_shape[shape_of(variant)] = variant
                texts.append(variant)

    trials = [
        (shape_of(text), layout, [text, *(_written(text, layout, sample) for sample in _SAMPLES)])
        for text, seconds in zip(texts, read(texts), strict=True)
        if seconds is not None
        for layout in _possible_layouts(text, seconds, clock)
    ]
    samples = [sample for _shape, _layout, own in trials for sample in own]
    truth = dict(zip(samples, read(samples), strict=True))
    layouts: dict[str, Layout] = {}
    for shape, layout, own in trials:
        if shape not in layouts and all(_seconds(sample, layout, clock) == truth[sample] for sample in own):
            layouts[shape] = layout
    return layouts


def _variants(text: str) -> Iterator[str]:
    """Yield a date as it would be written with one or two digits, with other English months, and with am or pm."""
    pieces = re.split("([0-9]+|[A-Za-z]+)", text)
    choices = [_alternatives(piece, "".join(pieces[:i])) for i, piece in enumerate(pieces)]
    if len(pieces) < 30:  # a longer text is hardly a date, and would have too many variants
        yield from map("".join, product(*choices))


def _alternatives(piece: str, before: str) -> list[str]:
    if re.fullmatch("[0-9]{1,2}", piece) and not before.endswith(":") and not re.match("[0-9]{4}-", before):
        return [piece, "1" if len(piece) == 2 else "10"]
    for names in ([name[:3] for name in _MONTHS], _MONTHS, ["Am", "Pm"]):
        for cased in (names, [name.upper() for name in names], [name.lower() for name in names]):
            if piece in cased:
                return cased
    return [piece]


def _possible_layouts(text: str, seconds: float, clock: bool) -> Iterator[Layout]:
    """Yield the layouts under which this one text gives these seconds."""
    fixed: Layout = {}
    if zone := re.search("(?<=:[0-9]{2}) ?([-+][0-9]{2}:[0-9]{2})$", text):
        fixed["zone"] = zone.span(1)
    if re.search(r"(?<![a-z])p\.?m\b|下午|晚上", text.lower()):
        fixed["half"] = "pm"
    elif re.search(r"(?<![a-z])a\.?m\b|上午|凌晨", text.lower()):
        fixed["half"] = "am"
    places = [run.span() for run in re.finditer("[0-9]+", text[: zone.start()] if zone else text)]
    if places and places[0][1] - places[0][0] in (6, 8, 12, 14):  # as in 20240131
        start, stop = places[0]
        places[:1] = [(start, start + 4), *((at, at + 2) for at in range(start + 4, stop, 2))]
    for order in [()] if clock else _DAY_ORDERS[:-1]:
        names = (*order, *_TIME_PARTS)
        if len(order) <= len(places) <= len(names):
            layout = fixed | dict(zip(names, places, strict=False))
            if order and "month" not in order:
                layout["month"] = f"{moment(seconds).month:02}"
            if _seconds(text, layout, clock) == seconds:
                yield layout


def _written(text: str, layout: Layout, sample: datetime) -> str:
    """Return the text with the digits of another date, in as many places as each part has."""
    for name, place in layout.items():
        if not isinstance(place, str) and name != "zone":
            start, stop = place
            digits = f"{getattr(sample, name):04}"[start - stop :]
            text = text[:start] + ("1" if digits == "0" else digits) + text[stop:]
    return text


def _seconds(text: str, layout: Layout, clock: bool) -> float | None:
    try:
        return read_date(text, {"layouts": {shape_of(text): layout}, "clock": clock})
    except ValueError:
        return None
