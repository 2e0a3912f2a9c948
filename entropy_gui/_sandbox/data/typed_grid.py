"""Hold the text of a typed table, and change it as a spreadsheet can."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _

MAX_ROWS, MAX_COLUMNS = 1_000, 30
NAMES = 0  # the line of the columns' names; row r of the table is line r + 1

Cell = tuple[int, int, str]  # line, column and text


@dataclass(frozen=True)
class TypedGrid:
    """A grid has lines of equal length, with no empty line or column at the end."""

    lines: tuple[tuple[str, ...], ...] = ()
    target_chosen: bool = False  # until then the target is the last column

    @property
    def width(self) -> int:
        return len(self.lines[0]) if self.lines else 0

    @property
    def row_count(self) -> int:
        return max(len(self.lines) - 1, 0)

    def cells(self, column: int) -> tuple[str, ...]:
        """Return the texts under a column's name, down to the last that is not empty."""
        texts = [line[column] for line in self.lines[1:]] if column < self.width else []
        while texts and not texts[-1]:
            texts.pop()
        return tuple(texts)

    def text(self, line: int, column: int) -> str:
        return self.lines[line][column] if line < len(self.lines) and column < self.width else ""

    def is_used(self, column: int) -> bool:
        return column < self.width and any(line[column] for line in self.lines)

    def values(self, column: int, but_line: int = NAMES) -> list[str]:
        """Return the different texts of a column, in the order in which they first appear."""
        texts = (self.text(line, column) for line in range(1, len(self.lines)) if line != but_line)
        return list(dict.fromkeys(filter(None, texts)))

    def completion(self, line: int, column: int, start: str) -> str | None:
        """Complete what is being typed from the column's other cells."""
        return None if line == NAMES else only_completion(start, self.values(column, line))

    def written(self, cells: Iterable[Cell]) -> "TypedGrid":
        lines = [list(line) for line in self.lines]
        for line, column, text in cells:
            if (text := " ".join(text.split())) or self.text(line, column):
                _check_size(line + 1, column + 1)
                lines += [[] for _line in range(line + 1 - len(lines))]
                lines[line] += [""] * (column + 1 - len(lines[line]))
                lines[line][column] = text
        return self._with_lines(lines)

    def rearranged(self, lines: Sequence[int | None], columns: Sequence[int | None]) -> "TypedGrid":
        """Return the grid with these of its lines and columns, in this order. None stands for a new, empty one."""
        return self._with_lines([["" if i is None or j is None else self.text(i, j) for j in columns] for i in lines])

    def _with_lines(self, lines: list[list[str]]) -> "TypedGrid":
        height = max((i + 1 for i, line in enumerate(lines) if any(line)), default=0)
        width = max((j + 1 for line in lines for j, text in enumerate(line) if text), default=0)
        _check_size(height, width)
        return replace(self, lines=tuple((*line, *[""] * width)[:width] for line in lines[:height]))


def only_completion(start: str, values: Iterable[str]) -> str | None:
    """Return the only value that starts with this text. Digits are not completed, or 1 would become 10."""
    if not start.strip() or start[-1].isdigit():
        return None
    fitting = [text for text in values if text[: len(start)].lower() == start.lower()]
    exact = [text for text in fitting if text.startswith(start)]
    if len({text.lower() for text in fitting}) != 1 or len(fitting[0]) == len(start):
        return None
    return (exact or fitting)[0]


def _check_size(lines: int, columns: int) -> None:
    if lines > MAX_ROWS + 1 or columns > MAX_COLUMNS:
        raise UserError(
            _("A typed table holds up to {rows} rows and {columns} columns.", rows=MAX_ROWS, columns=MAX_COLUMNS),
            _("For a larger one, use File → Paste a table, or open its file."),
        )
