"""What the SQL and the pandas code are both written from."""

import textwrap
from dataclasses import dataclass

from entropy_gui._files.export.code.cleaning import Cleaning, Value, code_value
from entropy_gui._sandbox.analysis.decision_list import Rule
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.table import Kind

TRUTHS = {"true": True, "false": False}  # which pandas reads as booleans, in any case


@dataclass(frozen=True)
class Program:
    tree: TreeStats
    rules: list[Rule]  # the first that holds decides
    predicts: bool  # or else it selects the rows of its one rule
    cleanings: dict[int, Cleaning]  # by feature
    remarks: list[str]

    def answer(self, rule: Rule) -> Value:
        """The mean, or the class: a number if the target's column holds numbers."""
        tree, data = self.tree, self.tree.data
        if data.measure:
            return float(tree.fitted.predictions[rule.node, 0]) + data.measure.centre
        column, verdict = data.column(data.target.column), tree.verdicts[rule.node]
        if column.kind is Kind.NUMERIC and not data.target.is_cut and not column.origin:
            return code_value(column, data.classes.cell_values[verdict])
        return str(data.classes.names[verdict])


def comments(sign: str, remarks: list[str]) -> list[str]:
    """No name of the user's can end a comment, since every kind of line break becomes a space."""
    printable = ("".join(c if c.isprintable() else " " for c in remark) for remark in remarks)
    return [f"{sign} {line}" for remark in printable for line in textwrap.wrap(remark, 110)]
