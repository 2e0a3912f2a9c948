"""Make the random strips and tables on which practice problems are set."""

import random

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import N_
from entropy_gui._lessons.quantities import Quantities, StepScene
from entropy_gui._lessons.scene_keys import bags
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Table
from entropy_gui._sandbox.edits.cut_edits import set_cuts, show_feature
from entropy_gui._sandbox.edits.practice_table import practice_table
from entropy_gui._sandbox.edits.setting_edits import hold_out_rows
from entropy_gui._sandbox.edits.strips import random_marks, typed_strip
from entropy_gui._sandbox.edits.table_edits import on_best_feature, start, with_column
from entropy_gui._sandbox.edits.tree_edits import split_here
from entropy_gui._sandbox.scores import FOR_NUMBERS
from entropy_gui._sandbox.state import Sandbox

_CLEARLY_REAL, _CLEARLY_CHANCE = 0.002, 0.3  # p-values that can be told apart by eye
_FEWEST_BOUNDARIES = 3


def table(source: random.Random) -> Sandbox:
    """Return a practice table with one of its features on the strip."""
    sandbox = practice_table(source.randrange(10**6))
    return show_feature(sandbox, source.randrange(sandbox.target.column))


def cut_strip(source: random.Random) -> Sandbox:
    """Return a strip with one cut, and with enough boundaries for the best one to take some finding."""
    while True:
        marks = random_marks(source, source.randint(7, 12))
        if marks.count("XO") + marks.count("OX") >= _FEWEST_BOUNDARIES:
            return set_cuts(typed_strip(marks), [source.randint(3, len(marks) - 2) + 0.5])


def held_out_split(source: random.Random) -> Sandbox:
    """Return a tree of one split, with a branch for every held-out row and no tied majority."""
    while True:
        sandbox = on_best_feature(hold_out_rows(table(source), source.sample(range(10), 3)))
        analysis = Analysis(sandbox)
        blocks = analysis.scored.blocks
        if len(blocks) == len(analysis.column.labels) and (blocks[:, 0] != blocks[:, 1]).all():
            return split_here(sandbox)


def table_with_blanks(source: random.Random) -> Sandbox:
    """Return a table with blanks in the feature on the strip, which gains enough for their share to matter."""
    while True:
        whole = table(source)
        column = whole.table.columns[whole.feature]
        values = column.values.copy()
        values[source.sample(range(len(values)), source.randint(2, 3))] = BLANK_CODE
        blanked = start(with_column(whole.table, whole.feature, replace(column, values=values)), whole.target.column)
        if Analysis(sandbox := show_feature(blanked, whole.feature)).scored.gain > 0.1:
            return sandbox


def cut_numbers(source: random.Random) -> Sandbox:
    """Return a cut table with a numeric target, which is mostly lower on the left of the cut."""
    left, right = source.randint(2, 4), source.randint(2, 3)
    outcomes = source.sample(range(1, 7), left) + source.sample(range(5, 11), right)
    columns = (
        Column("x", 1, Kind.NUMERIC, np.arange(1.0, len(outcomes) + 1)),
        Column("y", 2, Kind.NUMERIC, np.array(outcomes, dtype=np.float64)),
    )
    return set_cuts(start(Table(N_("Practice"), columns, built_in=True), 1, FOR_NUMBERS), [left + 0.5])


def two_bags(source: random.Random, is_real: bool) -> Sandbox:
    """Return two bags whose difference clearly beats chance, or clearly does not."""
    while True:
        size = source.choice([4, 6, 10, 20, 40])
        sandbox = bags([(crosses, size - crosses) for crosses in source.sample(range(1, size), 2)])
        p_value = Quantities(StepScene(sandbox)).value("p_value('Bag')")
        if p_value < _CLEARLY_REAL if is_real else p_value > _CLEARLY_CHANCE:
            return sandbox
