"""The tree as rules in words."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.formatting import weight_text


def rules(tree: TreeStats) -> list[str]:
    """One line for each place where rows end."""
    data, lines = tree.data, []
    for node in tree.flat.depth_first():
        split, sums = tree.flat.nodes[node].split, tree.fitted.resting[node]
        if split and not sums.any():
            continue
        conditions = [data.branch_text(*each, named=True, whole=True) for each in tree.conditions(node)]
        conditions += [data.branch_text(split, split.block_count, named=True)] if split else []
        lines.append(
            _(
                "If {conditions}, then {target} = {verdict} ({right} of {rows})",
                conditions=_(" and ").join(conditions) or _("All rows"),
                target=data.name_of(data.target.column),
                verdict=tree.verdict(node),
                right=weight_text(sums[tree.verdicts[node]]),
                rows=weight_text(float(tree.criterion.weight(sums))),
            )
        )
    return lines
