"""Collect what the SQL and the pandas code are both written from."""

import textwrap
import unicodedata

from entropy_gui._files.export.code.own_reader import Value, code_value
from entropy_gui._files.export.code.recipes import CellRecipe
from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.decision_list import Rule
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.row_filter import Clause
from entropy_gui._sandbox.data.table import Kind


class Program(Frozen):
    tree: TreeStats
    rules: list[Rule]  # the first that holds decides
    lines: list[int]  # for each rule, its line in the tree's rules as text; empty if the program selects rows
    recipes: dict[int, CellRecipe]  # for each column that is read from the file
    remarks: list[str]
    added: list[int]  # the columns that are calculated from those, each after its inputs
    clauses: list[Clause]  # the filter that a row must pass before any rule applies

    @property
    def predicts(self) -> bool:
        """Tell whether the program predicts. If not, it selects the rows of its one rule."""
        return bool(self.lines)

    def answer(self, rule: Rule) -> Value:
        """Return the rule's mean or its class. A class is a number if the target's column holds numbers."""
        tree, data = self.tree, self.tree.data
        if data.measure:
            return float(tree.fitted.predictions[rule.node, 0]) + data.measure.centre
        column, verdict = data.column(data.target.column), tree.verdicts[rule.node]
        if column.kind is Kind.NUMERIC and not data.target.is_cut and not column.origin:
            return code_value(column, data.classes.cell_values[verdict])
        return str(data.classes.names[verdict])

    def outputs(self) -> dict[str, list[Value]]:
        """Return the leaf, the prediction and, with an event, the probability that each rule gives."""
        outputs: dict[str, list[Value]] = {
            "leaf": list(map(float, self.lines)),
            "prediction": [self.answer(rule) for rule in self.rules],
        }
        data = self.tree.data
        if not data.measure and data.event is not None:
            outputs["probability"] = [float(self.tree.fitted.predictions[rule.node, data.event]) for rule in self.rules]
        return outputs


def fits_in_comment(character: str) -> bool:
    """Tell whether a character can stand in a comment as it is. Spaces of any width can, and line breaks cannot."""
    return character.isprintable() or unicodedata.category(character) == "Zs"


def on_one_line(text: str) -> str:
    return "".join(character if fits_in_comment(character) else " " for character in text)


def comments(sign: str, remarks: list[str]) -> list[str]:
    """Return remarks as comment lines. One that starts with a space is a command to copy, and is not wrapped.

    No name of the user's can end a comment, since every kind of line break becomes a space.
    """
    lines = []
    for remark in remarks:
        printable = on_one_line(remark)
        lines += [printable] if printable.startswith(" ") else textwrap.wrap(printable, 110) or [""]
    return [f"{sign} {line}".rstrip() for line in lines]
