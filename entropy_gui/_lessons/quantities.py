"""The small formula language of lessons. Every name in it is answered by the real scorer."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import lab_figures
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.groups import CategoryCounts
from entropy_gui._scoring.impurity import entropy, surprise
from entropy_gui._scoring.scorer import Scored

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
            "plain_mean": lambda *cuts: self._scored(cuts).plain_mean,
            "block": lambda number: analysis.scored.impurities[int(number) - 1],
            "blocks": lambda: analysis.block_count,
            "cut": lambda: analysis.cuts[analysis.selected or 0] if analysis.cuts else float("nan"),
            "best_gain": lambda: self._best_score(analysis.feature, "gain"),
            "feature_gain": lambda name: self._best_score(find_column(sandbox.table, name), "gain"),
            "feature_ratio": lambda name: self._best_score(find_column(sandbox.table, name), "ratio"),
            "own_entropy": self._own_entropy,
            "leaves": lambda: len(tree_stats_of(sandbox).leaves),
            "accuracy": lambda: tree_stats_of(sandbox).training.accuracy or 0,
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
        return (
            scorer_of(replace(self._analysis.sandbox, score="gain")).score(line.blocks(cuts), line.blank)
            if cuts and line
            else self._analysis.scored
        )

    def _best_score(self, feature: int, score: str) -> float:
        return {each.feature: each.value for each in ranking_of(replace(self._analysis.sandbox, score=score))}[feature]

    def _own_entropy(self, name: str) -> float:
        counts = self._analysis.node_data.profile(find_column(self._analysis.data.table, name))
        if not isinstance(counts, CategoryCounts):
            raise ValueError(name)
        return float(entropy(self._analysis.node_data.criterion.weight(counts.sums)))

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
