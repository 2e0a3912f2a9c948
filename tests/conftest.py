import os

import pytest

from entropy_gui._i18n import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"


def pytest_addoption(parser):
    parser.addoption("--gestures", type=int, default=120, help="gestures in each run of the monkey test")
    parser.addoption("--seeds", type=int, nargs="+", default=[1, 2], help="a run of the monkey test for each")


@pytest.fixture(autouse=True)
def fresh_user(tmp_path, monkeypatch):
    """No test sees the real user's preferences or language."""
    monkeypatch.setenv("ENTROPY_GUI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en_US")
    set_language("en")
    yield
    set_language("en")
