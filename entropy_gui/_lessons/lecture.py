"""Read the ready-made lecture.

Its scenes are written with the keys of a lesson's steps, and its words are translated.
"""

import tomllib
from importlib.resources import files
from pathlib import Path

from entropy_gui._frozen import replace
from entropy_gui._lessons.keys import Toml
from entropy_gui._lessons.scene_keys import data_of, scene_of
from entropy_gui._sandbox.edits.table_edits import on_best_feature
from entropy_gui._sandbox.edits.tree_edits import enter
from entropy_gui._sandbox.scene import Scene, Scenes, SceneWords

_PATH = Path(str(files(__package__))) / "lectures" / "bits-to-trees.toml"


def _scene(given: Toml) -> Scene:
    shown = scene_of(given, data_of(given, _PATH.parent))
    sandbox = shown.sandbox
    if "enter" in given:
        entered = enter(replace(sandbox, hidden=False), tuple(given["enter"]))
        sandbox = on_best_feature(entered).revealed_like(sandbox)
    words = SceneWords(given.get("text", ""), given.get("reply", ""), given.get("text_alone", False))
    return Scene(given["title"], sandbox, replace(shown.view, beside=given.get("beside")), words, built_in=True)


def ready_made_lecture() -> Scenes:
    return tuple(_scene(given) for given in tomllib.loads(_PATH.read_text(encoding="utf-8"))["scene"])
