import json
import math
import os
import signal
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
    assert found["split"]["blocks"][0] == {
        "weight": 3,
        "counts": {"cross": 3, "circle": 0},
        "entropy": 0.0,
        "rate": 0,
        "woe": pytest.approx(math.log(7)),
    }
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


@pytest.mark.parametrize(
    ("variables", "chinese"),
    [
        ({"LANG": "en_US.UTF-8", "LC_CTYPE": "zh_CN.UTF-8"}, False),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, True),
        ({"LC_ALL": "en_US.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, False),
        ({"LANG": "zh_TW.UTF-8"}, True),
    ],
)
def test_the_language_follows_posix(variables, chinese, capsys, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    main(["--report", "text"])
    assert ("信息增益" in capsys.readouterr().out) is chinese


def command(*arguments, env=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "entropy_gui", *arguments], env=os.environ | dict(env), **options)


def test_redirected_output_is_utf_8_under_any_code_page():
    western = {"PYTHONIOENCODING": "cp1252"}
    assert "x ≤ 8.5" in command("--report", "text", env=western).stdout.decode()
    assert "目标列" in command("--lang", "zh", "--help", env=western).stdout.decode()


def test_a_table_can_come_from_standard_input():
    assert json.loads(command("-", "--report", "json", input=MIXED.encode()).stdout)["rows"] == 40


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, X11 and bytes as file names")
class TestRoughDays:
    def test_a_full_disk_gets_a_message(self):
        with open("/dev/full", "w") as full:  # noqa: PTH123
            done = command("--report", "text", stdout=full)
        assert (done.returncode, done.stderr) == (
            1,
            b"entropy-gui: The output cannot be written: No space left on device.\n",
        )

    def test_a_closed_pipe_is_no_error(self):
        reading, writing = os.pipe()
        os.close(reading)
        done = command("--report", "text", stdout=writing)
        os.close(writing)
        assert (done.returncode, done.stderr) == (0, b"")

    @pytest.mark.parametrize("display", ["", ":4093"])
    def test_a_missing_display_gets_a_message(self, display):
        done = command(env={"QT_QPA_PLATFORM": "", "DISPLAY": display, "WAYLAND_DISPLAY": ""})
        assert (done.returncode, b"--report and --export need none" in done.stderr) == (1, True)

    def test_a_file_name_need_not_be_utf_8(self, tmp_path):
        (path := tmp_path / os.fsdecode(b"caf\xe9.csv")).write_text(MIXED)
        done = command(path, "--report", "text", "--export", tmp_path / "a.entropy")
        assert (done.returncode, b"40 rows" in done.stdout) == (0, True)
        assert command(path, "--export", tmp_path / "a.html").returncode == 0

    @pytest.mark.parametrize(
        ("options", "module", "function"), [(["--report", "text"], "_cli", "set_up"), ([], "_ui.app", "open_window")]
    )
    def test_ctrl_c_ends_it_quietly(self, options, module, function):
        code = f"""import os, sys, entropy_gui, entropy_gui.{module} as m
real = m.{function}
m.{function} = lambda *given: (os.kill(os.getpid(), {signal.SIGINT:d}), real(*given))[1]
sys.exit(entropy_gui.main(sys.argv[1:]))"""
        done = subprocess.run([sys.executable, "-c", code, *options], capture_output=True, timeout=60)
        assert (done.returncode, b"Traceback" in done.stderr) == (130, False)


def test_a_report_never_imports_qt(table):
    code = "import sys, entropy_gui; entropy_gui.main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, table, "--report", "json"], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["rows"]) == (0, 40)


def test_an_export_needs_no_display(tmp_path):
    bare = {key: value for key, value in os.environ.items() if key not in ("QT_QPA_PLATFORM", "DISPLAY")}
    subprocess.run([sys.executable, "-m", "entropy_gui", "--export", tmp_path / "s.png"], env=bare, check=True)
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")
