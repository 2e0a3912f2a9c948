"""Random gestures on the real window. After each, what is on screen must equal a naive recomputation."""

import random

from PySide6.QtWidgets import QApplication, QInputDialog

from entropy_gui._ui.session import derived
from entropy_gui._ui.views.table import model as table_module
from entropy_gui._ui.widgets import dialogs
from tests.samples import MARKUP, MIXED
from tests.ui.monkey_checks import check, check_saving
from tests.ui.monkey_gestures import ENTRIES, Monkey

EXTREME = "tiny,huge,t,c\n" + "".join(
    f"{1 + i * 2e-16!r},{(i - 4) * 4e307},2024-01-01 10:00:0{i},{'abc'[i * i % 3]}\n" for i in range(9)
)
MEASURED = "area,kind,w,price\n" + "".join(
    f"{'' if i % 6 == 1 else i * 13 % 31},{'ab c'[i * 7 % 11 % 4]},{i % 5 / 2},{i * 13 % 31 * 2.5 + i}\n"
    for i in range(30)
)
COUNTED = "deck,sex,survived,count\n" + "".join(
    f"{'ABC'[i % 3]},{'mf'[i // 3 % 2]},{['no', 'yes'][i // 6]},{i * i * 7 % 40}\n" for i in range(12)
)
PAIRED = "a,b,noise,passed\n" + "".join(
    f"{i % 8},{i // 8},{i * 29 % 13},{['no', 'yes'][(i % 8 > 3) ^ (i // 8 > 3)]}\n" for i in range(64)
)
TABLES = (MIXED, MEASURED, COUNTED, PAIRED, MARKUP, EXTREME, "one column\n")


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", metafunc.config.getoption("--seeds"))


def test_rough_use(ui, seed, tmp_path, monkeypatch, request):
    if seed % 2:  # everything is worked out in the background, as for a large table
        monkeypatch.setattr(derived, "INSTANT_CELLS", 0)
        monkeypatch.setattr(table_module, "_INSTANT_ROWS", 0)
    chance, most_widgets = random.Random(seed), 0
    monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (chance.randint(1, 4), True))  # a depth or a practice table
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: chance.choice([*ENTRIES, "XXOXO"]))
    files = [tmp_path / f"{i}.csv" for i in range(len(TABLES))]
    for path, text in zip(files, TABLES, strict=True):
        path.write_text(text, encoding="utf-8")
    monkey = Monkey(ui, chance, files)
    ui.open(files[seed % 4])
    monkey.measure()
    for _step in range(request.config.getoption("--gestures")):
        monkey.act()
        check(ui, chance)
        check_saving(ui, tmp_path / "monkey.entropy")
        most_widgets = max(most_widgets, len(QApplication.allWidgets()))
    assert most_widgets < 1200  # each of pyqtgraph's charts brings about 75
    ui.window.documents.open_path(files[0])  # and the window is closed in the middle of it
