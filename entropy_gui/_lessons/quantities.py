"""The small formula language of lessons. Every name in it is answered by the real scorer."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, accuracy
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import lab_figures
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.groups import CategoryCounts
from entropy_gui._scoring.impurity import entropy, surprise
from entropy_gui._scoring.scores import Score, Scored, plain_mean, score_split

_SAME = 1e-9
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


class Quantities:
    """What a formula can ask about one state. docs/lessons.md lists the names."""

    def __init__(self, sandbox: Sandbox, selected_row: int = 0) -> None:
        analysis, lab = Analysis(sandbox), lab_figures(sandbox.lab)
        self._analysis = analysis
        self._names: Mapping[str, Callable[..., Any]] = {
            "entropy": lambda *counts: entropy(counts),
            "surprise": surprise,
            "before": lambda: analysis.scored.before,
            "after": lambda *cuts: self._scored(cuts).after,
            "gain": lambda *cuts: self._scored(cuts).gain,
            "plain_mean": lambda *cuts: plain_mean(self._scored(cuts)),
            "block": lambda number: analysis.scored.impurities[int(number) - 1],
            "blocks": lambda: analysis.block_count,
            "cut": lambda: analysis.cuts[analysis.selected or 0] if analysis.cuts else float("nan"),
            "best_gain": lambda: self._worth(analysis.feature, Score.GAIN),
            "feature_gain": lambda name: self._worth(find_column(sandbox.table, name), Score.GAIN),
            "feature_ratio": lambda name: self._worth(find_column(sandbox.table, name), Score.RATIO),
            "own_entropy": self._own_entropy,
            "leaves": lambda: len(TreeStats(analysis.data, sandbox.root).leaves),
            "accuracy": lambda: accuracy(TreeStats(analysis.data, sandbox.root).confusion) or 0,
            "rows": lambda: analysis.node_data.size,
            "splits_on": lambda name: self._splits_on(find_column(sandbox.table, name)),
            "selected_row": lambda: selected_row,
            "bag_entropy": lambda: lab.entropy,
            "bag_ceiling": lambda: lab.ceiling,
            "cross_entropy": lambda: lab.cross_entropy,
            "kl": lambda: lab.divergence,
            "reverse_kl": lambda: lab.reverse_divergence,
            "log_loss": lambda: lab.log_loss,
            "prediction_entropy": lambda: lab.prediction_entropy,
        }

    def _scored(self, cuts: tuple[float, ...]) -> Scored:
        line = self._analysis.line
        return score_split(line.blocks(cuts), Score.GAIN, line.blanks) if cuts and line else self._analysis.scored

    def _worth(self, feature: int, score: Score) -> float:
        return {worth.feature: worth.value for worth in self._analysis.node_data.ranking(score)}[feature]

    def _own_entropy(self, name: str) -> float:
        tally = self._analysis.node_data.profile(find_column(self._analysis.data.table, name))
        if not isinstance(tally, CategoryCounts):
            raise ValueError(name)
        return float(entropy(tally.counts.sum(axis=1)))

    def _splits_on(self, feature: int) -> bool:
        split = self._analysis.sandbox.root.split
        return split is not None and split.feature == feature

    def value(self, formula: str) -> float:
        """True is 1 and false is 0. Raises ValueError for anything outside the language."""
        try:
            return float(self._evaluate(ast.parse(formula.strip(), mode="eval").body))
        except (SyntaxError, LookupError, TypeError, ArithmeticError) as error:
            raise ValueError(formula) from error

    def fill(self, text: str) -> str:
        """Replace each {= formula} by its value."""
        return re.sub(r"\{=([^{}]+)\}", lambda match: figure(self.value(match[1])).removesuffix(".0000"), text)

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Constant(str() as text):
                return text
            case ast.Name(name):
                return self._names[name]()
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
