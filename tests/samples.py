"""Small tables for tests."""

from entropy_gui._files.export.report import report_of
from entropy_gui._files.request import Opened, set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.state import View

MARKUP = """<u>Q&A</u>,{n}_% $,=2*3,pay
<s>x</s>,-1.5,-minus,<=9K
<s>x</s>,-0.5,+plus,<=9K
y & z,2,@at,>9K
y & z,4,=SUM(A1),>9K
西瓜,3,@at,<=9K
西瓜,8,@at,>9K
"""

MIXED = "id,size,colour,when,same,label\n" + "".join(
    f"{i + 1},{'' if i % 7 == 3 else (i * 37 % 23) / 2},{['red', 'green', 'blue', '?'][i * i % 7 % 4]},"
    f"2024-{i % 12 + 1:02}-{i % 27 + 1:02},1,{['no', 'yes', 'maybe'][(i * 37 % 23 > 9) + (i % 5 == 0)]}\n"
    for i in range(40)
)


def report_on(sandbox):
    """With its split and its tree."""
    return report_of(Request(cuts="best", grow=0), Opened(sandbox, View()))


def sandbox_of(text, **options):
    return set_up(Request(Source(pasted=text), **options)).sandbox
