"""Paint a row of class counts, each behind its mark."""

import math
from collections.abc import Callable

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.classes import Classes
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._scoring.arrays import Sums
from entropy_gui._ui.theme.painter import LEFT, Painter, elided, text_width


class CountRow(Frozen):
    items: tuple[tuple[int | None, str], ...]  # mark and text
    size: int

    @classmethod
    def of(
        cls,
        counts: Sums,
        classes: Classes,
        size: int,
        most: int,
        name_width: float = 0,
        spell: Callable[[float], str] = weight_text,
    ) -> "CountRow":
        """Make the row. With more classes than `most`, the largest are shown and the others summed."""
        numbers = counts[: len(classes.names)].tolist()
        shown = classes.order if len(numbers) <= most else [k for k in classes.order if numbers[k]]
        if len(shown) > most:
            largest = sorted(shown, key=lambda k: -numbers[k])[: max(most - 1, 1)]
            shown = [k for k in shown if k in largest]
        names = {
            k: f"{elided(classes.names[k], name_width, size, among=classes.names)}: " if name_width else ""
            for k in shown
        }
        items: list[tuple[int | None, str]] = [(classes.marks[k], names[k] + spell(numbers[k])) for k in shown]
        if others := sum(number for k, number in enumerate(numbers) if k not in shown):
            items.append((None, f"+{spell(others)}"))
        return cls(tuple(items), size)

    def with_share(self, mark: int, share: float) -> "CountRow":
        """Return the row with a share added after this mark's count."""
        items = ((own, f"{text} ({percent(share, 0)})" if own == mark else text) for own, text in self.items)
        return CountRow(tuple(items), self.size)

    @property
    def width(self) -> float:
        widths = [text_width(text, self.size) + (0 if mark is None else self.size * 1.2) for mark, text in self.items]
        return sum(widths) + self.size * 0.7 * max(len(widths) - 1, 0)

    def lines(self, count: int) -> list["CountRow"]:
        each = max(1, math.ceil(len(self.items) / count))
        return [CountRow(self.items[i : i + each], self.size) for i in range(0, len(self.items), each)]

    def paint(self, painter: Painter, x: float, y: float, align: float = LEFT, plain: str = "soft") -> None:
        """Paint the row. Texts that have no mark get the colour `plain`."""
        x -= self.width * align
        for mark, text in self.items:
            if mark is not None:
                painter.mark(mark, x + self.size * 0.45, y, self.size * 0.85)
                x += self.size * 1.2
            x += painter.text(x, y, text, self.size, plain if mark is None else "ink") + self.size * 0.7
