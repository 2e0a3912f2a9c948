import contextlib
import json
import subprocess
import sys
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.preferences import Preferences
from entropy_gui._frozen import replace
from entropy_gui._home import home
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits import cut_edits, lab, mark_edits, setting_edits, table_edits, tree_edits
from entropy_gui._sandbox.edits.strips import opening_strip, typed_strip
from entropy_gui._sandbox.lab import bags
from entropy_gui._sandbox.lab.bags import Bag
from entropy_gui._sandbox.lab.draws import draw
from entropy_gui._sandbox.scene import Scene
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Edits, Holdout, Lab, Mode, Stage, View
from entropy_gui._scoring.trees.tree import Cuts
from tests.samples import MARKUP, MIXED, report_on, sandbox_of

ODD = "n,w,t,c\n" + "".join(f"{2**60 + i},{i if i != 4 else 'lost'} kg,0{i}:30,{'ab'[i % 2]}\n" for i in range(10))
STARTS = [opening_strip, lambda: typed_strip(""), EXAMPLES["watermelon-blanks"].open]
STARTS += [lambda text=text: sandbox_of(text) for text in (MIXED, MARKUP, ODD)]


def pick(items, n):
    return items[n % len(items)]


EDITS = [
    lambda s, n: cut_edits.show_feature(s, pick(Analysis(s).data.features, n)),
    lambda s, n: cut_edits.add_cut(s, n / 7),
    lambda s, n: cut_edits.group_in_two(s)[0],
    lambda s, n: tree_edits.split_here(s),
    lambda s, n: tree_edits.grow(s, n % 3)[0],
    lambda s, n: tree_edits.enter(s, pick([path for path, _ in s.root.walk()], n)),
    lambda s, n: mark_edits.add_mark(s, 0, n % 2),
    lambda s, n: mark_edits.set_class(s, Analysis(s).node_data.rows[n % 3 :: 4]),
    lambda s, n: mark_edits.delete_marks(s, Analysis(s).node_data.rows[n % 5 :: 9]),
    lambda s, n: table_edits.choose_target(s, n % len(s.table.columns)),
    lambda s, n: table_edits.replace_column(s, 0, replace(s.table.columns[0], ignored=True)),
    lambda s, n: replace(setting_edits.set_score(s, pick(list(SCORES), n)), hidden=n % 2 == 0),
    lambda s, n: setting_edits.hold_out(s, Holdout(n % 4 / 10, n)),
    lambda s, n: replace(
        s := lab.send_block(s, None), lab=draw(bags.set_share(bags.set_second_bag(s.lab, True), Bag.Q, 0, n / 99), n)
    ),
]
views = st.builds(
    View,
    st.sampled_from(Stage),
    st.booleans(),
    st.booleans(),
    st.just((0.1, 1 / 3)),
    st.none() | st.just(1),
    st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(STARTS),
    st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 99)), min_size=3, max_size=12),
    views,
)
def test_any_sandbox_reopens_unchanged(tmp_path, start, edits, view):
    sandbox = start()
    for edit, n in edits:
        with contextlib.suppress(UserError):
            sandbox = edit(sandbox, n)
    assert saved.save(tmp_path / "a.entropy", sandbox, view) == ()
    again, view_again = saved.load(tmp_path / "a.entropy")
    assert (replace(again, table=sandbox.table), view_again) == (sandbox, view)
    np.testing.assert_equal(list(map(asdict, again.table.columns)), list(map(asdict, sandbox.table.columns)))
    assert [str(note.text) for note in again.table.notes] == [str(note.text) for note in sandbox.table.notes]
    assert report_on(again) == report_on(sandbox)


def test_a_file_of_version_1_opens_whole():
    sandbox, view = saved.load(Path(__file__).parent / "saved" / "version-1.entropy")
    analysis = Analysis(sandbox)
    assert view == View(Stage.TREE, True, True, (0.25, 0.75), 1, True, mode=Mode.EXPLORE)
    assert (sandbox.root.split, sandbox.path, sandbox.score) == (Cuts(1, (3.0, 7.25)), (2,), "gini")
    assert sandbox.edits == Edits(((1, 40, 9.0), (5, 40, 0.0)), 1, (7,))
    assert [analysis.block_text(block) for block in range(analysis.block_count)] == ["red, blue", "green"]
    assert np.sort(analysis.data.held_out.rows).tolist() == [3, 20, 22, 24]
    assert (sandbox.lab.prediction, sandbox.table.columns[4].ignored) == ((0.5, 0.5), True)


@pytest.fixture
def good(tmp_path):
    saved.save(path := tmp_path / "good.entropy", tree_edits.split_here(opening_strip()), View())
    return path


def rewritten(path, /, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["sandbox.json"] = json.dumps(json.loads(members["sandbox.json"]) | changes)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_a_newer_version_is_named(good):
    with pytest.raises(UserError, match="newer version"):
        saved.load(rewritten(good, version=saved.archive.VERSION + 1))


def test_a_file_without_its_table_is_called_damaged(good):
    with pytest.raises(UserError, match="damaged"):
        saved.load(rewritten(good, table=None))


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ({"feature": 1}, "the feature on the strip"),
        ({"feature": -1}, "the feature on the strip"),
        ({"path": [5]}, "the selected node"),
        ({"score": "x"}, "the score"),
        ({"edits": []}, "the what-if edits"),
        ({"target": {"column": 7}}, "the target"),
        ({"weight": {"column": 1}}, "the weight"),
        ({"holdout": {"rows": [99]}}, "the held-out rows"),
        ({"lab": {"counts": [0, 0]}}, "the lab"),
        ({"blanks": 3}, "“blanks”"),
        ({"view": {"sort_column": 2}}, "the order of the table"),
        ({"view": None}, "the view"),
    ],
)
def test_a_bad_setting_is_repaired_and_named_and_the_rest_is_kept(good, change, part):
    before = saved.load_contents(good)
    after = saved.load_contents(rewritten(good, **change))
    assert (replace(after.sandbox, table=before.sandbox.table), after.view) == before[:2]
    assert (before.repairs, after.repairs) == ((), (f"These were not valid and have been repaired: {part}.",))


def test_a_bad_cut_takes_nothing_else_from_the_tree(tmp_path):
    sandbox = sandbox_of(MIXED, grow=3)
    broken = replace(sandbox, root=sandbox.root.with_draft(Cuts(0, (np.inf,))))
    assert "the tree or its cuts" in saved.save(tmp_path / "a.entropy", broken, View())[0]
    assert saved.load(tmp_path / "a.entropy")[0].root == sandbox.root


def test_save_repairs_what_open_would_and_says_so(tmp_path):
    sandbox = opening_strip()
    scene = Scene("Odds", replace(sandbox, lab=Lab((7, 3), prediction=(1, 2, 3))), View(Stage.LAB))
    repairs = saved.save(tmp_path / "a.entropy", sandbox, View(sort_column=5, even=True), scenes=(scene,))
    again = saved.load_contents(tmp_path / "a.entropy")
    assert ("the order of the table" in repairs[0], "“Odds”" in repairs[1], again.repairs) == (True, True, ())
    assert (again.view, again.scenes[0].sandbox.lab.prediction) == (View(even=True), ())


def test_a_table_that_would_not_open_is_not_written_over_a_good_file(good):
    before, sandbox = good.read_bytes(), opening_strip()
    x, mark = sandbox.table.columns
    table = replace(sandbox.table, columns=(replace(x, values=x.values * np.inf), mark))
    with pytest.raises(UserError, match="was not saved"):
        saved.save(good, replace(sandbox, table=table), View())
    assert good.read_bytes() == before


def test_a_file_that_version_2_wrote_and_then_refused_opens_with_all_its_scenes():
    """Its table is sorted by a column that an undo took away, and a lesson put [70, 30] in a scene's lab."""
    contents = saved.load_contents(Path(__file__).parent / "saved" / "version-2-refused.entropy")
    assert (contents.sandbox.root.split.feature, contents.view.sort_column, len(contents.repairs)) == (2, None, 1)
    assert [(scene.name, scene.sandbox.lab.prediction) for scene in contents.scenes] == [
        ("Tree", ()),
        ("Odds", (70, 30)),
    ]


def test_no_flipped_byte_or_lost_end_gives_other_numbers(good):
    whole, expected = good.read_bytes(), report_on(saved.load(good)[0])
    refused = 0
    for i in range(0, len(whole), 3):
        for damaged in (whole[:i], whole[:i] + bytes([whole[i] ^ 0x55]) + whole[i + 1 :]):
            good.write_bytes(damaged)
            try:
                assert report_on(saved.load(good)[0]) == expected
            except UserError:
                refused += 1
    assert refused > len(whole) / 2


def test_a_save_killed_half_way_loses_nothing(good):
    before = good.read_bytes()
    code = """import sys; from pathlib import Path
from entropy_gui._files.saved.archive import View, save; from entropy_gui._sandbox.edits.strips import typed_strip
save(Path(sys.argv[1]), typed_strip("XO" * 5000), View(), lambda share: share and (print(flush=True), input()))"""
    with subprocess.Popen([sys.executable, "-c", code, good], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as saver:
        assert saver.stdout.readline()
        saver.kill()
    assert good.read_bytes() == before


def test_a_full_disk_leaves_the_earlier_file_and_no_litter(good, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    before = good.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(UserError, match="No space left"):
        saved.save(good, typed_strip("XO"), View())
    assert (good.read_bytes(), list(good.parent.iterdir())) == (before, [good])


def test_damaged_preferences_fall_back_one_by_one():
    home().mkdir()
    (home() / "preferences.json").write_text('{"theme": "dark", "recent": [3], "lecture_size": "big"}')
    assert Preferences.load() == Preferences(theme="dark")
