import json
import os
import subprocess
import sys

import pytest

from entropy_gui import main
from tests.samples import MIXED


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "mixed.csv"
    path.write_text(MIXED + "41,1,red,2024-01-01,1,\n")
    return str(path)


@pytest.fixture
def report(capsys):
    def run(*arguments):
        assert main([*arguments, "--report", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_with_no_file_the_report_is_of_the_ten_marks(report):
    found = report("--feature", "x", "--cuts", "best")
    assert (found["rows"], found["classes"], found["entropy"]) == (10, {"cross": 5, "circle": 5}, 1.0)
    assert found["split"]["cuts"] == [3.5]
    assert found["split"]["blocks"][0] == {"weight": 3, "counts": {"cross": 3, "circle": 0}, "entropy": 0.0}
    assert "tree" not in found


def test_typed_cuts_are_neither_merged_nor_dropped(report):
    split = report("--cuts", "-2,3.2,3.7,3.7,99")["split"]
    assert split["cuts"] == [-2, 3.2, 3.7, 3.7, 99]
    assert [sum(block["counts"].values()) for block in split["blocks"]] == [0, 3, 0, 0, 7, 0]


def test_a_table_is_reported_with_kinds_blanks_and_identifiers(report, table):
    found = report(table, "--score", "ratio", "--grow", "9")
    features = {feature["name"]: feature for feature in found["features"]}
    assert (found["rows"], found["target"]) == (40, "label")
    assert (found["features"][-1]["name"], found["features"][-1]["identifier"]) == ("id", True)
    assert (features["size"]["missing"], features["same"]["gain"], features["same"]["threshold"]) == (6, 0, None)
    assert (features["when"]["kind"], features["when"]["threshold"][:5]) == ("date", "2024-")
    assert features["size"]["score"] != features["size"]["gain"]
    assert "1 row has no target and is left out." in found["notes"]
    assert found["tree"]["leaves"] > 2


def test_growing_leaves_the_asked_for_split_alone(report):
    assert report("--feature", "x", "--cuts", "8.5", "--grow", "3")["split"]["cuts"] == [8.5]


def test_huge_whole_numbers_are_cut_exactly(report, tmp_path):
    path = tmp_path / "big.csv"
    path.write_text("n,c\n" + "".join(f"{2**60 + i},{'a' if i < 4 else 'b'}\n" for i in (1, 3, 4, 9)))
    assert report(str(path))["features"][0]["threshold"] == 2**60 + 3


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, [], "no file"),
        (bytes(range(256)) * 9, [], "neither text"),
        (b"a,b\n", [], "no rows"),
        (b"a,b\n1,x\n2,x\n3,x\n", [], "single class"),
        (b"a,b\n1,1\n2,1\n2,1\n", [], "single class"),
        (b"a,b\nu,x\nv,y\n", ["--target", "nope"], "no column “nope”"),
        (b"a,b\nu,x\nv,y\n", ["--feature", "2"], "is the target"),
        (b"a,b\nu,x\nv,y\nu,y\n", ["--cuts", "mdl"], "categorical"),
        (b"a,b\n" + b"".join(b"1,c%d\n" % i for i in range(101)), ["--target", "b"], "100 classes"),
    ],
    ids=range(9),
)
def test_unusable_input_gets_a_message_and_status_1(content, options, cause, tmp_path, capsys):
    path = tmp_path / "t.csv"
    if content is not None:
        path.write_bytes(content)
    assert main([str(path), *options, "--report", "text"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True), printed.err


@pytest.mark.parametrize(
    "options",
    [
        "--cuts best:0",
        "--cuts a,b",
        "--cuts nan",
        "--grow -1",
        "--score best",
        "--score ratio --cuts best:2",
        "--export a.doc",
    ],
)
def test_wrong_usage_gets_status_2(options, capsys):
    assert main([*options.split(), "--report", "json"]) == 2
    assert capsys.readouterr().err


def test_the_language_follows_the_system_unless_it_is_given(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    main(["--report", "text"])
    assert "信息增益" in capsys.readouterr().out
    main(["--report", "text", "--lang", "en"])
    assert "Information gain: 1.0000 − 0.7635 = 0.2365" in capsys.readouterr().out


def test_a_report_never_imports_qt(table):
    code = "import sys, entropy_gui; entropy_gui.main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, table, "--report", "json"], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["rows"]) == (0, 40)


def test_an_export_needs_no_display(tmp_path):
    bare = {key: value for key, value in os.environ.items() if key not in ("QT_QPA_PLATFORM", "DISPLAY")}
    subprocess.run([sys.executable, "-m", "entropy_gui", "--export", tmp_path / "s.png"], env=bare, check=True)
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")
