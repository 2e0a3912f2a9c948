"""Ask the few questions that need an answer before anything else can happen."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QStyledItemDelegate, QTreeView, QWidget

from entropy_gui._i18n import _
from entropy_gui._ui.widgets.guard import guarded

Answer = QMessageBox.StandardButton
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".arff", ".json", ".jsonl", ".ndjson", ".html", ".htm"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".feather", ".arrow", ".gz", ".zip"),
    *(".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt"),
)
_TYPE_COLUMN = 2  # of Qt's list of files


@guarded
class _FileType(QStyledItemDelegate):
    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return _("Folder") if value == "Folder" else super().displayText(value, locale)


class _ChosenFile(NamedTuple):
    name: str  # empty if the user cancelled
    file_type: str  # the filter that was selected


def _ask_path(
    parent: QWidget, mode: QFileDialog.AcceptMode, start: str, filters: list[str], title: str = ""
) -> _ChosenFile:
    opening = mode is QFileDialog.AcceptMode.AcceptOpen
    dialog = QFileDialog(parent, title or (_("Open") if opening else _("Save")), start, ";;".join(filters))
    dialog.setAcceptMode(mode)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile if opening else QFileDialog.FileMode.AnyFile)
    # Qt's own Chinese catalog lacks these three.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("File type:"))
    if files := dialog.findChild(QTreeView):  # a native dialog has none
        files.setItemDelegateForColumn(_TYPE_COLUMN, _FileType(files))
    name = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _ChosenFile(name, dialog.selectedNameFilter())


def ask_path_to_open(parent: QWidget, folder: str, title: str = "") -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in (*TABLE_SUFFIXES, ".entropy"))
    tables = f"{_('Tables and sandboxes')} ({patterns})"
    filters = [tables, f"{_('All files')} (*)"]
    name = _ask_path(parent, QFileDialog.AcceptMode.AcceptOpen, folder, filters, title).name
    return Path(name) if name else None


def ask_path_to_write(parent: QWidget, suggestion: Path, formats: Mapping[str, str]) -> Path | None:
    """Ask where to write a file.

    `formats` gives the name of each suffix. A name without one of them gets the chosen format's.
    """
    filters = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    name, chosen = _ask_path(parent, QFileDialog.AcceptMode.AcceptSave, str(suggestion), list(filters))
    if not name:
        return None
    if Path(name).suffix.lower() in formats:
        return Path(name)
    path = Path(name + filters.get(chosen, next(iter(formats))))
    replace = _("“{name}” exists. Replace it?", name=path.name)  # the dialog asked about another name
    return path if not path.exists() or tell(parent, replace, Answer.Yes | Answer.No) == Answer.Yes else None


def tell(
    parent: QWidget | None, text: str, answers: Answer = Answer.Ok, words: Mapping[Answer, str] | None = None
) -> Answer:
    """Show a message and return the answer. `words` replace the buttons' labels, and the first is the default."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "entropy-gui", text, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for each, word in (words or {}).items():
        box.button(each).setText(word)
        box.button(each).setIcon(QIcon())  # a green Yes would recommend it
    if words:
        box.setDefaultButton(next(iter(words)))
    answer = Answer(box.exec())
    box.deleteLater()
    return answer


def ask_text(parent: QWidget, title: str, question: str, start: str = "") -> str | None:
    text, accepted = QInputDialog.getText(parent, title, question, text=start)
    return text if accepted else None


def ask_depth(parent: QWidget, deepest: int) -> int | None:
    depth, accepted = QInputDialog.getInt(parent, _("Grow to depth"), _("Depth:"), 10, 1, deepest)
    return depth if accepted else None
