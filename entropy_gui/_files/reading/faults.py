"""The lines of a delimited text that were not regular rows, and the notes on them."""

from dataclasses import dataclass, field

from entropy_gui._files.reading.listing import on_lines
from entropy_gui._sandbox.data.table import Note


@dataclass
class Faults:
    short: list[int] = field(default_factory=list)
    long: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)
    unclosed: list[int] = field(default_factory=list)

    def notes(self) -> list[Note]:
        notes = []
        if self.unclosed:
            text = on_lines(
                "Line {lines} has a quotation mark that is not closed; it was read as part of the cell.",
                "{n} lines have a quotation mark that is not closed; it was read as part of the cell: {lines}.",
                self.unclosed,
            )
            notes.append(Note(text))
        if self.long:
            text = on_lines(
                "Line {lines} has too many cells and was left out.",
                "{n} lines have too many cells and were left out: {lines}.",
                self.long,
            )
            notes.append(Note(text, "separator"))
        if self.remarks:
            text = on_lines(
                "Line {lines} is a comment or a lone cell and was left out.",
                "{n} lines are comments or lone cells and were left out: {lines}.",
                self.remarks,
            )
            notes.append(Note(text, "separator"))
        return notes
