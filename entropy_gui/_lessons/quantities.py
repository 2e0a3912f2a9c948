"""Evaluate the small formula language of lessons. Every name in it is answered by the real scorer."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import Chance, chance_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.analysis.shakes import shakes_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.data.formatting import figure, percent
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.lab.bags import lab_figures
from entropy_gui._sandbox.lab.draws import outcomes_drawn, running_mean
from entropy_gui._sandbox.lab.impurities import impurity_of
from entropy_gui._sandbox.lab.joint import joint_table_of
from entropy_gui._sandbox.lab.questions import questioning_of
from entropy_gui._sandbox.lab.working import split_figures
from entropy_gui._sandbox.shaking.cuts import shaken_cuts
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES, last
from entropy_gui._sandbox.shaking.trees import shaken_trees
from entropy_gui._sandbox.shaking.votes import OutOfBagErrors, out_of_bag_errors, stop_for
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.forest.stability import Stability
from entropy_gui._scoring.measures.criterion import Gini
from entropy_gui._scoring.measures.impurity import entropy, surprise
from entropy_gui._scoring.measures.scorer import Blanks, Scored
from entropy_gui._scoring.one_feature.groups import CategoryCounts
from entropy_gui._scoring.search.ranking import FeatureScore

T = TypeVar("T")
_SAME = 1e-9
_LONGEST_FORMULA = 1000  # characters
_MAX_DECIMALS = 10
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Eq: lambda a, b: a == b or abs(a - b) <= _SAME,
    ast.NotEq: lambda a, b: abs(a - b) > _SAME,
    ast.Lt: lambda a, b: a < b - _SAME,
    ast.Gt: lambda a, b: a > b + _SAME,
    ast.LtE: lambda a, b: a <= b + _SAME,
    ast.GtE: lambda a, b: a >= b - _SAME,
}


def _text(value: float | str) -> str:
    return value if isinstance(value, str) else figure(float(value)).removesuffix(".0000")


@dataclass(frozen=True)
class StepScene:
    """A scene is what is on screen at one moment of a step."""

    sandbox: Sandbox
    view: View = field(default_factory=View)
    selected_row: int = 0  # counted from 1; 0 for none


class Quantities:
    """Answer what a formula can ask about one state. docs/teaching.md lists the names."""

    def __init__(self, scene: StepScene, solution: StepScene | None = None) -> None:
        sandbox = scene.sandbox
        analysis, lab = Analysis(sandbox), lab_figures(sandbox.lab)
        self._analysis, self._view, self._solution = analysis, scene.view, solution or scene
        self._names: Mapping[str, Callable[..., Any]] = {
            "entropy": lambda *counts: entropy(counts),
            "surprise": surprise,
            "gini": lambda *counts: Gini(len(counts)).impurity(np.array(counts)),
            "power": math.pow,
            "percent": lambda share, digits=1: percent(share, min(int(digits), _MAX_DECIMALS)).replace(".0%", "%"),
            "before": lambda: analysis.scored.before,
            "after": lambda *cuts: self._scored(cuts).after,
            "gain": lambda *cuts: self._scored(cuts).gain,
            "plain_mean": lambda *cuts: self._scored(cuts).plain_mean,
            "block": lambda block: analysis.scored.impurities[self._block(block)],
            "decrease": lambda: analysis.scored.decrease,
            "split_information": lambda: analysis.scored.split_information,
            "share": lambda block: analysis.scored.sizes[self._block(block)] / analysis.scored.sizes.sum(),
            "known_share": lambda: 1 - analysis.scored.blank_weight / analysis.node_data.weight,
            "mean": self._mean,
            "squared_error": self._squared_error,
            "blocks": lambda: analysis.block_count,
            "cut": lambda: analysis.cuts[analysis.selected or 0] if analysis.cuts else float("nan"),
            "best_gain": lambda: self._best(analysis.feature, "gain").value,
            "feature_gain": lambda name: self._best(self._column(name), "gain").value,
            "feature_ratio": lambda name: self._best(self._column(name), "ratio").value,
            "feature_index": lambda name: self._best(self._column(name), sandbox.score).scored.after,
            "p_value": lambda name: self._chance(name).p_value,
            "beats_chance": lambda name: self._chance(name).beats_chance,
            "on_strip": lambda name: sandbox.feature == self._column(name),
            "blanks_are": lambda treatment: sandbox.blanks is Blanks(treatment),
            "own_entropy": self._own_entropy,
            "leaves": lambda: len(tree_stats_of(sandbox).leaves),
            "entropy_left": lambda: tree_stats_of(replace(sandbox, score="gain")).impurity_left,
            "accuracy": lambda: tree_stats_of(sandbox).training.accuracy or 0,
            "test_accuracy": lambda: (test := tree_stats_of(sandbox).test) and test.accuracy,
            "test_baseline": lambda: tree_stats_of(sandbox).baseline(analysis.data.held_out).accuracy,
            "tree_error": lambda: tree_stats_of(sandbox).training.squared_error,
            "rows": lambda: analysis.node_data.size,
            "splits_on": lambda name: self._splits_on(self._column(name)),
            "selected_row": lambda: scene.selected_row,
            "poured": lambda: scene.view.poured,
            "shakes": lambda: scene.view.shakes,
            "random_forest": lambda: not scene.view.bagging,
            "left_out": lambda: (
                last(shaken_cuts(sandbox, scene.view.shakes)).left_out_share if scene.view.shakes else 0
            ),
            "wins": lambda name: Stability(shakes_of(sandbox).first(scene.view.shakes)).wins[self._column(name)],
            "root_recurs": self._root_recurs,
            "vote_error": lambda: self._out_of_bag().together[stop_for(scene.view.shakes)],
            "lone_error": lambda: self._out_of_bag().alone,
            "score_is": lambda score: sandbox.score == score,
            "bag_entropy": lambda: lab.entropy,
            "bag_ceiling": lambda: lab.ceiling,
            "cross_entropy": lambda: lab.cross_entropy,
            "kl": lambda: lab.divergence,
            "reverse_kl": lambda: lab.reverse_divergence,
            "log_loss": lambda: lab.log_loss,
            "prediction_entropy": lambda: lab.prediction_entropy,
            "draws": lambda: sandbox.lab.draws,
            "drawn": lambda outcome: np.count_nonzero(outcomes_drawn(sandbox.lab, sandbox.lab.draws) == outcome - 1),
            "bags_decrease": self._bags_decrease,
            "mean_surprise": lambda: running_mean(sandbox.lab)[-1],
            "questions": lambda: questioning_of(sandbox.lab).average,
            "at_once": lambda: questioning_of(sandbox.lab).at_once,
            "games": lambda: sandbox.lab.game.rounds,
            "joint_x": lambda: joint_table_of(analysis).x,
            "joint_y": lambda: joint_table_of(analysis).y,
            "joint_entropy": lambda: joint_table_of(analysis).both,
            "joint_information": lambda: joint_table_of(analysis).information,
        }

    def _scored(self, cuts: tuple[float, ...]) -> Scored:
        analysis, line = self._analysis, self._analysis.line
        if not (cuts and line):
            return analysis.scored
        scorer = analysis.scorer if analysis.data.measure else scorer_of(replace(analysis.sandbox, score="gain"))
        return scorer.score(line.blocks(cuts), line.blank)

    def _column(self, name: str) -> int:
        return find_column(self._analysis.sandbox.table, name)

    def _block(self, given: float | str) -> int:
        """Find a block by its number from 1, or by a value that it holds."""
        if not isinstance(given, str):
            return int(given) - 1
        labels = self._analysis.sandbox.table.columns[self._analysis.feature].labels  # an example's are untranslated
        if given not in labels:
            raise ValueError(given)
        code, arrangement = labels.index(given), self._analysis.arrangement
        blocks = range(self._analysis.block_count)
        return [arrangement is not None and code in arrangement.group(block) for block in blocks].index(True)

    def _mean(self, block: float | str | None = None) -> float:
        node, measure = self._analysis.node_data, self._analysis.data.measure
        if measure is None:
            raise ValueError("mean")
        sums = node.sums if block is None else self._analysis.sums_of(self._block(block))
        return float(node.means(sums)) + measure.centre

    def _squared_error(self, block: float | str | None = None) -> float:
        errors = self._analysis.scored.sizes * self._analysis.scored.impurities
        return float(errors.sum() if block is None else errors[self._block(block)])

    def _bags_decrease(self) -> float:
        before, after = split_figures(impurity_of(self._analysis.sandbox), self._analysis.sandbox.lab)
        return before - after

    def _root_recurs(self) -> float:
        if self._analysis.sandbox.root.split is None:
            raise ValueError("root_recurs")
        return last(shaken_trees(self._analysis.sandbox)).root_share

    def _out_of_bag(self) -> OutOfBagErrors:
        sandbox = self._analysis.sandbox
        if (pair := plane_features(sandbox, self._view.against)) is None:
            raise ValueError("vote_error")
        return out_of_bag_errors(sandbox, pair, self._view.bagging, MAX_SHAKES)

    def _chance(self, name: str) -> Chance:
        return chance_of(self._analysis.sandbox)[self._column(name)]

    def _best(self, feature: int, score: str) -> FeatureScore:
        return {each.feature: each for each in ranking_of(replace(self._analysis.sandbox, score=score))}[feature]

    def _own_entropy(self, name: str) -> float:
        counts = self._analysis.node_data.profile(self._column(name))
        if not isinstance(counts, CategoryCounts):
            raise ValueError(name)
        return float(entropy(self._analysis.node_data.criterion.weight(counts.sums)))

    def _splits_on(self, feature: int) -> bool:
        split = self._analysis.sandbox.root.split
        return split is not None and split.feature == feature

    def value(self, formula: str) -> float:
        """Return a formula's value, with true as 1 and false as 0. Raise ValueError if it is outside the language."""
        return self._result(formula, float)

    def text(self, formula: str) -> str:
        """Return a formula's value as it is shown."""
        return self._result(formula, _text)

    def _result(self, formula: str, convert: Callable[[Any], T]) -> T:
        if len(formula) > _LONGEST_FORMULA:
            raise UserError(_("A formula can have at most {most} characters.", most=_LONGEST_FORMULA))
        try:
            return convert(self._evaluate(ast.parse(formula.strip(), mode="eval").body))
        except (SyntaxError, LookupError, TypeError, ArithmeticError, RecursionError, MemoryError) as error:
            raise ValueError(formula) from error

    def fill(self, text: str) -> str:
        """Replace each {= formula} by its value."""
        return re.sub(r"\{=([^{}]+)\}", lambda match: self.text(match[1]), text)

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Constant(str() as text):
                return text
            case ast.Name(name):
                return self._names[name]()
            case ast.Call(ast.Name("solved"), [formula], []):
                return Quantities(self._solution)._evaluate(formula)
            case ast.Call(ast.Name(name), arguments, []):
                return self._names[name](*map(self._evaluate, arguments))
            case ast.UnaryOp(ast.USub(), operand):
                return -self._evaluate(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return not self._evaluate(operand)
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return _OPERATORS[type(sign)](self._evaluate(left), self._evaluate(right))
            case ast.BoolOp(sign, parts):
                return (all if isinstance(sign, ast.And) else any)(map(self._evaluate, parts))
        raise TypeError(ast.dump(node))
