import subprocess
import sys

import numpy as np
import pytest
import xlsxwriter

from entropy_gui._errors import UserError
from entropy_gui._files import read_process
from entropy_gui._files.opening import table_from
from entropy_gui._i18n import set_language
from entropy_gui._sandbox.data.table import Source
from entropy_gui._scoring.progress import Cancelled, unwatched


@pytest.fixture
def children(monkeypatch):
    started, start = [], subprocess.Popen

    def remember(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(read_process, "LARGE_BYTES", 0)
    monkeypatch.setattr(read_process, "_POLL_SECONDS", 0.001)
    monkeypatch.setattr(subprocess, "Popen", remember)
    return started


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "天气.csv"
    path.write_text("x;天气;y\n" + "1,5;晴;yes\n2,5;雨;no\n?;晴;no\n" * 9000, encoding="utf-8")
    return Source(str(path))


def test_a_table_read_apart_is_the_same(children, source):
    there, here = read_process.read_in_process(source, unwatched), table_from(source)
    assert len(children) == 1
    assert (there.notes, there.read_with) == (here.notes, here.read_with)
    for theirs, ours in zip(there.columns, here.columns, strict=True):
        assert (theirs.name, theirs.kind, theirs.labels) == (ours.name, ours.kind, ours.labels)
        np.testing.assert_array_equal(theirs.values, ours.values)


def test_a_refusal_comes_back_in_the_interface_language(children, tmp_path):
    (tmp_path / "one.csv").write_text("x\n1\n2\n")
    set_language("zh")
    with pytest.raises(UserError, match="一列"):
        read_process.read_in_process(Source(str(tmp_path / "one.csv")), unwatched)
    assert len(children) == 1


def test_cancelling_ends_the_process(children, source):
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_process.read_in_process(source, cancel)
    assert children[0].returncode not in (None, 0)


def test_a_reader_that_is_killed_gives_a_message(children, source):
    with pytest.raises(UserError, match="stopped short"):
        read_process.read_in_process(source, lambda share: children[0].kill())


@pytest.fixture
def workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["x", 1, 2, 3])
        sheet.write_column("B1", ["y", "a", "b", "a"])
    return Source(book.filename)


def test_a_workbook_of_any_size_is_read_apart_even_for_a_preview(children, workbook):
    assert (table_from(workbook, preview_rows=2).row_count, len(children)) == (2, 1)


def test_a_frozen_build_starts_itself(workbook, monkeypatch):
    start = subprocess.Popen
    program = "from entropy_gui._files.read_process import serve_if_child; serve_if_child(); raise SystemExit(1)"

    def start_frozen(command, **options):
        assert command == [sys.executable, read_process.CHILD_FLAG]
        return start([sys.executable, "-c", program, *command[1:]], **options)

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start_frozen)
    assert table_from(workbook).row_count == 3
