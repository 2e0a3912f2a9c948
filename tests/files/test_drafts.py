import os
import subprocess
import sys

from entropy_gui._files.atomic import clear_stale_drafts, replacing

CRASH = """
import os, pathlib, sys
from entropy_gui._files.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])):
    os._exit(1)
"""


def age(folder):
    for path in folder.iterdir():
        os.utime(path, (1e9, 1e9))


def test_the_next_save_clears_a_crashs_draft_and_nothing_else(tmp_path):
    subprocess.run([sys.executable, "-c", CRASH, tmp_path / "a"], check=False)
    assert len(list(tmp_path.glob(".*.part"))) == 1
    others = {"film.part", ".notes.part", f".{'a' * 32}.part"}
    for name in others:
        (tmp_path / name).touch()
    age(tmp_path)
    with replacing(tmp_path / "b") as running:
        running.write(b"slow")
        running.flush()
        age(tmp_path)
        with replacing(tmp_path / "c"):
            pass
    assert ({path.name for path in tmp_path.iterdir()}, (tmp_path / "b").read_text()) == ({"b", "c", *others}, "slow")


def test_the_first_releases_drafts_go_from_the_programs_own_folder_once_they_are_old(tmp_path):
    (tmp_path / f".{'a' * 32}.part").touch()
    age(tmp_path)
    (running := tmp_path / f".{'b' * 32}.part").touch()
    clear_stale_drafts(tmp_path, own_folder=True)
    assert list(tmp_path.iterdir()) == [running]
