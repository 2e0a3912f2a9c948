"""Endless problems. The same number always deals the same problem."""

import random
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from entropy_gui._i18n import N_, _
from entropy_gui._lessons.steps import Choice, Mistake, Scene, Step
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import Column, Kind, Table
from entropy_gui._sandbox.edits.cut_edits import go_to_best, set_cuts
from entropy_gui._sandbox.edits.strips import random_marks, typed_strip
from entropy_gui._sandbox.edits.table_edits import on_best_feature, start
from entropy_gui._sandbox.state import Sandbox

_FEATURES = (
    (N_("Size"), (N_("large"), N_("small"))),
    (N_("Shape"), (N_("long"), N_("round"))),
    (N_("Colour"), (N_("dark"), N_("green"), N_("pale"))),
)


def _cut_strip(source: random.Random) -> Sandbox:
    marks = random_marks(source, source.randint(7, 12))
    return set_cuts(typed_strip(marks), [source.randint(3, len(marks) - 2) + 0.5])


def _scenes(sandbox: Sandbox, solved: Sandbox | None = None) -> tuple[Scene, Scene]:
    return Scene(replace(sandbox, hidden=True)), Scene(solved or sandbox)


def _block_entropy(source: random.Random) -> Step:
    return Step(
        lambda: _("What is the entropy of the left block, in bits?"),
        lambda: _("Take each class's share p of that block, and add up −p log₂ p."),
        lambda: _("It is {= block(1)}. The working shows each term."),
        *_scenes(_cut_strip(source)),
        answer="block(1)",
        mistakes=(
            Mistake("block(2)", lambda: _("That is the right-hand block.")),
            Mistake(
                "before", lambda: _("That is the entropy of the whole strip. Count only the marks left of the cut.")
            ),
        ),
    )


def _cut_gain(source: random.Random) -> Step:
    return Step(
        lambda: _("What does this cut gain, in bits?"),
        lambda: _(
            "Weight each block's entropy by its share of the marks, and subtract the sum from the strip's entropy."
        ),
        lambda: _("The gain is {= before} − {= after} = {= gain}."),
        *_scenes(_cut_strip(source)),
        answer="gain",
        mistakes=(
            Mistake("before - plain_mean", lambda: _("You averaged the blocks equally. Weight each by its size.")),
            Mistake("after", lambda: _("That is the entropy left after the cut. Gain is what went away.")),
        ),
    )


def _best_cut(source: random.Random) -> Step:
    while Analysis(sandbox := _cut_strip(source)).at_best:
        pass
    return Step(
        lambda: _("Drag the cut to where it gains most, then check."),
        lambda: _("Only boundaries can win. Look for one that leaves a large, pure block."),
        lambda: _("The best cut gains {= best_gain}."),
        *_scenes(sandbox, go_to_best(sandbox)),
        goal="blocks == 2 and gain == best_gain",
        mistakes=(
            Mistake("blocks != 2", lambda: _("Use exactly one cut.")),
            Mistake("gain < best_gain", lambda: _("Another cut gains more. Compare the boundaries.")),
        ),
    )


def _best_feature(source: random.Random) -> Step:
    rows = 10
    mark = typed_strip(random_marks(source, rows)).table.columns[1]
    columns = [
        Column(name, i, Kind.CATEGORICAL, np.array(source.sample(range(rows), rows), np.int32) % len(labels), labels)
        for i, (name, labels) in enumerate(_FEATURES, 1)
    ]
    sandbox = start(
        Table(N_("Practice"), (*columns, replace(mark, position=len(columns) + 1)), built_in=True), len(columns)
    )

    def choice(name: str) -> Choice:
        right_if = " and ".join(f"feature_gain({name!r}) >= feature_gain({other!r})" for other, _labels in _FEATURES)
        return Choice(
            lambda: _(name), right_if, lambda: _("Another feature leaves purer blocks. Click each to compare.")
        )

    return Step(
        lambda: _("Which feature has the highest information gain?"),
        lambda: _("Click each feature to see its blocks, and work out the weighted entropy that it leaves."),
        lambda: _("The list now shows every feature's gain. Click one for its working."),
        *_scenes(sandbox, on_best_feature(sandbox)),
        choices=tuple(choice(name) for name, _labels in _FEATURES),
    )


_KINDS: tuple[Callable[[random.Random], Step], ...] = (_block_entropy, _cut_gain, _best_cut, _best_feature)


def problem(number: int) -> Step:
    """Counted from 0. The four kinds take turns."""
    return _KINDS[number % len(_KINDS)](random.Random(number))
