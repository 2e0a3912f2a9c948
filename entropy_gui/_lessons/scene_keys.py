"""The keys with which a lesson file sets a step's scene. docs/lessons.md lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from entropy_gui._files.opening import open_source
from entropy_gui._i18n import N_
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.steps import Scene
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.data.table import Column, Kind, Source
from entropy_gui._sandbox.edits import cut_edits, pruning_edits, setting_edits, tree_edits
from entropy_gui._sandbox.edits.lab import MOST_OUTCOMES
from entropy_gui._sandbox.edits.strips import LONGEST, opening_strip, typed_strip
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.state import Holdout, Lab, Sandbox, Stage, View
from entropy_gui._scoring.measures.scorer import Blanks

Toml = Mapping[str, Any]
_DATA_KEYS = {"strip", "bags", "example", "file"}
SCENE_KEYS = _DATA_KEYS | {"feature", "cuts", "score", "blanks", "two_way", "holdout", "split", "grow", "prune"}
SCENE_KEYS |= {"bag", "prediction", "nats", "stage", "hide", "select", "chance"}
_BAG_NAMES = tuple("ABCDEFGH")


def bags(counts: Sequence[Sequence[int]]) -> Sandbox:
    """Bags side by side on the strip, each given as its crosses and its circles."""
    sizes = [crosses + circles for crosses, circles in counts]
    if not 0 < len(counts) <= len(_BAG_NAMES) or sum(sizes) > LONGEST or min(map(min, counts)) < 0:
        raise ValueError("bags")
    table = (strip := typed_strip("".join("X" * crosses + "O" * circles for crosses, circles in counts))).table
    codes = np.repeat(np.arange(len(counts), dtype=np.int32), sizes)
    bag = Column(N_("Bag"), 1, Kind.CATEGORICAL, codes, _BAG_NAMES[: len(counts)])
    return Sandbox(replace(table, columns=(bag, table.columns[1]), scratch=False), strip.target, feature=0)


def data_of(given: Toml, folder: Path) -> Sandbox:
    if "file" in given:
        return setting_edits.set_score(open_source(Source(str(folder / given["file"])))[0], given.get("score", "gain"))
    if "example" in given:
        return EXAMPLES[given["example"]].open()
    if "bags" in given:
        return bags(given["bags"])
    return typed_strip(given["strip"]) if "strip" in given else opening_strip()


def _with_settings(given: Toml, sandbox: Sandbox) -> Sandbox:
    sandbox = setting_edits.set_score(sandbox, given.get("score", sandbox.score))
    sandbox = setting_edits.set_blanks(sandbox, Blanks(given.get("blanks", sandbox.blanks)))
    if "holdout" in given:
        if not 0 < given["holdout"] < 1:
            raise ValueError("holdout")
        sandbox = setting_edits.hold_out(sandbox, Holdout(given["holdout"]))
    limits = replace(sandbox.limits, two_way=bool(given.get("two_way")))
    return replace(sandbox, limits=limits, hidden=bool(given.get("hide")))


def _pruned(sandbox: Sandbox, way: str | int) -> Sandbox:
    if way == "auto":
        return pruning_edits.right_size(sandbox)[0]
    if way in ("pre", "post"):
        decisions = pruning_edits.held_out_decisions(sandbox, way == "pre")
        return pruning_edits.prune_as_decided(sandbox, decisions, way == "pre")
    return pruning_edits.prune_to_step(sandbox, pruning_path(sandbox).step_for_leaves(int(way)))


def _with_tree(given: Toml, sandbox: Sandbox) -> Sandbox:
    if "split" in given:
        sandbox = tree_edits.split_here(cut_edits.show_feature(sandbox, find_column(sandbox.table, given["split"])))
    if "grow" in given:
        sandbox = tree_edits.grow(sandbox, int(given["grow"]))[0]
    return _pruned(sandbox, given["prune"]) if "prune" in given else sandbox


def _with_bag(given: Toml, sandbox: Sandbox) -> Sandbox:
    counts, prediction = tuple(map(int, given["bag"])), tuple(map(float, given.get("prediction", ())))
    is_bag = 2 <= len(counts) <= MOST_OUTCOMES and min(counts) >= 0 < sum(counts)
    if not is_bag or len(prediction) not in (0, len(counts)):
        raise ValueError("bag, prediction")
    true_label = counts.index(max(counts)) if prediction else 0
    sandbox = replace(sandbox, lab=Lab(counts, (), prediction, true_label, bool(given.get("nats"))))
    # With no cuts, the lab shows nothing of the strip.
    return sandbox if given.keys() & {*_DATA_KEYS, "cuts"} else cut_edits.set_cuts(sandbox, [])


def scene_of(given: Toml, data: Sandbox) -> Scene:
    sandbox = _with_tree(given, _with_settings(given, data))
    if "feature" in given:
        sandbox = cut_edits.show_feature(sandbox, find_column(sandbox.table, given["feature"]))
    if "cuts" in given:
        sandbox = cut_edits.set_cuts(sandbox, given["cuts"])
    if "bag" in given:
        sandbox = _with_bag(given, sandbox)
    stage = given.get("stage", "lab" if "bag" in given else "strip")
    view = View(tree_below=True) if stage == "strip and tree" else View(Stage(stage))
    return Scene(sandbox, replace(view, rates=False, chance=bool(given.get("chance"))), int(given.get("select", 0)))
