"""Turn the keys of a lesson's step into its scene. docs/teaching.md lists them.

Most keys are the settings of the command line. They make the same `Request`, which is set up by the same steps.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.opening import table_from
from entropy_gui._files.request import start_on, with_settings, with_strip, with_tree, with_view
from entropy_gui._files.settings import values
from entropy_gui._files.settings.declared import SETTINGS, Request
from entropy_gui._files.settings.effects import find_feature
from entropy_gui._frozen import replace
from entropy_gui._i18n import N_, _
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.keys import Toml, flag_of, reading_key
from entropy_gui._lessons.lab_keys import LAB_KEYS, OPENING_THE_LAB, lab_of
from entropy_gui._lessons.quantities import StepScene
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.edits.strips import LONGEST, opening_strip, typed_strip
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES
from entropy_gui._sandbox.state import Sandbox, Stage, View

_DATA_KEYS = {"strip", "bags", "example", "file"}
_SETTING_OF_KEY = {name: name for name, setting in SETTINGS.items() if setting.in_lessons} | {"two_way": "binary"}
_SHAKE_KEYS = {"shakes", "random_forest"}
SCENE_KEYS = {
    *_DATA_KEYS,
    *_SETTING_OF_KEY,
    *LAB_KEYS,
    "split",
    "stage",
    "hide",
    "select",
    "chance",
    "pour",
    "curve",
    *_SHAKE_KEYS,
}
_BAG_NAMES = tuple("ABCDEFGH")
_STRIP_AND_TREE = "strip and tree"


def bags(counts: Sequence[Sequence[int]]) -> Sandbox:
    """Return a strip of bags side by side, each given as its crosses and its circles."""
    sizes = [crosses + circles for crosses, circles in counts]
    if not 0 < len(counts) <= len(_BAG_NAMES) or sum(sizes) > LONGEST or min(map(min, counts)) < 0:
        raise UserError(_("Give up to eight pairs of counts, with at most {most} marks in all.", most=LONGEST))
    strip = typed_strip("".join("X" * crosses + "O" * circles for crosses, circles in counts))
    codes = np.repeat(np.arange(len(counts), dtype=np.int32), sizes)
    bag = Column(N_("Bag"), 1, Kind.CATEGORICAL, codes, _BAG_NAMES[: len(counts)])
    table = replace(strip.table, columns=(bag, strip.table.columns[1]), scratch=False)
    return Sandbox(table, strip.target, feature=0)


def _request_of(given: Toml) -> Request:
    settings: dict[str, Any] = {
        name: SETTINGS[name].value_of(given[key], key) for key, name in _SETTING_OF_KEY.items() if key in given
    }
    return Request(**settings)


def data_of(given: Toml, folder: Path) -> Sandbox:
    """Open the data of a step, which its scene and its solution share."""
    if "file" in given:
        request = _request_of(given).with_file(str(folder / given["file"]))
        if request.saved_path:
            return saved.load(request.saved_path)[0]
        assert request.source is not None
        return start_on(table_from(request.source), request)
    if "example" in given:
        with reading_key("example"):
            return EXAMPLES[values.one_of(EXAMPLES)(str(given["example"]))].open()
    if "bags" in given:
        with reading_key("bags"):
            return bags(given["bags"])
    with reading_key("strip"):
        return typed_strip(given["strip"]) if "strip" in given else opening_strip()


def _sandbox_of(given: Toml, request: Request, data: Sandbox) -> Sandbox:
    """Apply the settings, and build the tree before the strip, so that `cuts` can move a cut of that tree."""
    sandbox = replace(with_settings(request, data), hidden=flag_of(given, "hide"))
    if "split" in given:
        sandbox = tree_edits.split_here(cut_edits.show_feature(sandbox, find_feature(sandbox, str(given["split"]))))
    sandbox, _remarks = with_tree(request, sandbox)
    sandbox, _remark = with_strip(request, sandbox)
    return replace(sandbox, lab=lab_of(given)) if given.keys() & LAB_KEYS else sandbox


def _view_of(given: Toml) -> View:
    default = Stage.LAB if given.keys() & OPENING_THE_LAB else Stage.TREE if given.get("pour") else Stage.STRIP
    with reading_key("stage"):
        stage = values.one_of([*Stage, _STRIP_AND_TREE])(str(given.get("stage", default)))
    view = View(tree_below=True) if stage == _STRIP_AND_TREE else View(Stage(stage))
    with reading_key("shakes"):
        shakes = values.whole_number(values.as_text(given.get("shakes", 0)))
        if shakes > MAX_SHAKES:
            raise UserError(_("Give at most {n} shakes.", n=MAX_SHAKES))
    view = replace(view, shakes=shakes, bagging=not flag_of(given, "random_forest"))
    curve = flag_of(given, "curve", default=True)
    return replace(view, rates=False, chance=flag_of(given, "chance"), poured=flag_of(given, "pour"), curve=curve)


def _selected_row(given: Toml, sandbox: Sandbox) -> int:
    with reading_key("select"):
        row = values.whole_number(values.as_text(given.get("select", 0)))
        if row > sandbox.table.row_count:
            raise UserError(_("The table has no row {n}.", n=row))
    return row


def scene_of(given: Toml, data: Sandbox) -> StepScene:
    """Return the scene that these keys set on the step's data."""
    request = _request_of(given)
    sandbox = _sandbox_of(given, request, data)
    return StepScene(sandbox, with_view(request, sandbox, _view_of(given)), _selected_row(given, sandbox))
