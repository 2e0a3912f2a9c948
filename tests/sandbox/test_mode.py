"""The mode is chosen from the table unless the user has switched it."""

import pytest

from entropy_gui._files import saved
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, View


def pasted(rows):
    return set_up(Request(Source(pasted="x,y\n" + "".join(f"{i % 7},{'ab'[i % 2]}\n" for i in range(rows))))).sandbox


@pytest.mark.parametrize(("rows", "mode"), [(10, Mode.STUDY), (50, Mode.STUDY), (51, Mode.EXPLORE)])
def test_a_short_table_is_studied_and_a_long_one_explored(rows, mode):
    assert mode_of(pasted(rows), View()) is mode


def test_examples_are_studied_however_long():
    sandboxes = [example.open() for example in EXAMPLES.values()]
    assert max(sandbox.table.row_count for sandbox in sandboxes) > 50
    assert {mode_of(sandbox, View()) for sandbox in sandboxes} == {Mode.STUDY}


def test_the_switch_is_saved_with_the_work(tmp_path):
    saved.save(tmp_path / "work.entropy", pasted(10), View(mode=Mode.EXPLORE))
    assert mode_of(*saved.load(tmp_path / "work.entropy")) is Mode.EXPLORE
