import re

import pytest
import xlsxwriter

from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.state import View


@pytest.mark.parametrize("method", [12, 14, 93], ids=["bzip2", "lzma", "zstd"])
@pytest.mark.parametrize("name", ["work.entropy", "book.xlsx"])
def test_damage_that_names_another_compression_is_called_damage(tmp_path, name, method):
    path = tmp_path / name
    if saved.is_saved(path):
        saved.save(path, opening_strip(), View())
    else:
        with xlsxwriter.Workbook(path) as book:
            book.add_worksheet().write_row(0, 0, ["x", "class"])
    # The method is the eleventh byte of each entry in the archive's directory.
    path.write_bytes(re.sub(rb"(?s)(?<=PK\x01\x02.{6})\x08", bytes([method]), path.read_bytes()))
    with pytest.raises(UserError, match="damaged"):
        set_up(Request(Source(str(path))))
