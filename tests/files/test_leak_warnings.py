"""Rules that rest on a possible leak say so."""

import pytest

from entropy_gui._files.export.formats import printed_text, text_of
from entropy_gui._sandbox.text.rules import rules_in_words
from tests.samples import sandbox_of

TABLE = "age,refunded,left\n" + "".join(f"{i % 37},{'yn'[i % 3 > 0]},{['yes', 'no'][i % 3 > 0]}\n" for i in range(150))
WARNING = "Possible leak: “refunded”"


@pytest.mark.parametrize("export", ["rules", "sql", "pandas"])
def test_the_rules_and_the_code_name_the_leak(export):
    assert WARNING in text_of(export, sandbox_of(TABLE, target="left", grow=2))
    assert "leak" not in text_of(export, sandbox_of(TABLE, target="left", grow=2, ignore=("refunded",)))


def test_the_warning_follows_the_rules_so_that_their_lines_keep_their_numbers():
    sandbox = sandbox_of(TABLE, target="left", grow=2)
    for text in (printed_text("rules", sandbox), rules_in_words(sandbox, 1)):
        assert text.startswith("If refunded = n")
        assert text.splitlines()[-1].startswith(WARNING)
