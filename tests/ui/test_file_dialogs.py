"""Qt's own file dialog, which the other tests replace."""

import pytest
from PySide6.QtCore import QEvent, QLocale
from PySide6.QtWidgets import QApplication, QFileDialog, QTreeView

from entropy_gui._ui.widgets import dialogs


@pytest.fixture
def shown(qapp, monkeypatch):
    """The dialogs that were asked for, each as if cancelled."""
    made = []
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: made.append(dialog))
    yield made
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_open_lists_every_kind_of_table(shown, tmp_path):
    dialogs.ask_path_to_open(None, str(tmp_path))
    assert {"*.arff", "*.tab", "*.gz"} <= set(shown[0].nameFilters()[0].split())


def test_a_folders_type_goes_through_the_catalog(shown, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "_", str.upper)
    dialogs.ask_path_to_open(None, str(tmp_path))
    files = shown[0].findChild(QTreeView)
    kind = files.rootIndex().siblingAtColumn(2).data()
    assert files.itemDelegateForColumn(2).displayText(kind, QLocale()) == "FOLDER"
