"""A sandbox's numbers as JSON or as plain text."""

import json
import unicodedata
from typing import Any

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of, ranking_of
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import exact_number, weight_text
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.phrases import remark_on, sample_text, tree_summary
from entropy_gui._sandbox.text.rules import rules
from entropy_gui._sandbox.text.working import Step, working
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.impurity import entropy
from entropy_gui._scoring.tree import Groups

Json = dict[str, Any]


def _outcomes(node: NodeData, sums: Sums, counts_key: str) -> Json:
    """What some rows' targets are like. A whole weight is written as a whole number."""
    data, weight = node.data, float(node.criterion.weight(sums))
    if data.measure:
        mean = data.measure.centre + float(node.means(sums)) if weight else None
        return {
            "weight": weight,
            counts_key: None,
            "entropy": None,
            "mean": mean,
            "variance": float(node.criterion.impurity(sums)),
        }
    counts = {
        data.classes.names[k]: int(sums[k]) if sums[k].is_integer() else float(sums[k]) for k in data.classes.order
    }
    return {"weight": weight, counts_key: counts, "entropy": float(entropy(sums))}


def _threshold(data: Dataset, feature: int, cut: float | None) -> float | str | None:
    column = data.column(feature)
    if cut is None:
        return None
    if column.kind is Kind.DATE:
        return data.cut_text(feature, cut).replace(" ", "T")
    if not column.origin:
        return cut
    # JSON holds whole numbers exactly, and between whole numbers the floor of a cut gives the same blocks.
    exact = exact_number(column, cut)
    return int(exact.to_integral_value("ROUND_FLOOR")) if abs(exact) > 2**53 else float(exact)


def _split(analysis: Analysis) -> Json:
    data, node, scored = analysis.data, analysis.node_data, analysis.scored
    blocks = [_outcomes(node, sums, "counts") for sums in scored.blocks]
    if isinstance(analysis.split, Groups):
        for block, group in zip(blocks, analysis.split.groups, strict=True):
            block["values"] = [analysis.column.labels[code] for code in group]
    return {
        "feature": analysis.column.name,
        "cuts": [_threshold(data, analysis.feature, cut) for cut in sorted(analysis.cuts)],
        "gain": None if data.measure else scored.gain,
        "score": scored.value,
        "blocks": blocks,
    } | ({"blanks": _outcomes(node, scored.blank, "counts")} if scored.blank_weight else {})


def _tree(sandbox: Sandbox) -> Json:
    tree = tree_stats_of(sandbox)
    data, report = tree.data, {"leaves": len(tree.leaves), "empty_leaves": tree.empty_leaves, "depth": tree.depth}
    results: Json = {}
    for prefix, sample, performance in (("", data.training, tree.training), ("test_", data.held_out, tree.test)):
        if performance:
            results |= {f"{prefix}accuracy": performance.accuracy, f"{prefix}baseline": tree.baseline(sample).result}
            results |= {f"{prefix}squared_error": performance.squared_error} if data.measure else {}
    if sandbox.unpruned:
        path = pruning_path(sandbox)
        results |= {"alphas": path.alphas.tolist(), "sizes": path.sizes.tolist()}
    return report | results


def json_report(sandbox: Sandbox, with_split: bool, with_tree: bool, notes: list[str]) -> str:
    node = node_data_of(sandbox)
    data = node.data
    features = [
        {
            "name": data.name_of(score.feature),
            "column": data.table.columns[score.feature].position,
            "kind": data.table.columns[score.feature].kind,
            "missing": score.blank_rows,
            "gain": None if data.measure else score.scored.gain,
            "score": score.value,
            "threshold": _threshold(data, score.feature, score.cut),
            "identifier": score.identifier,
        }
        for score in ranking_of(sandbox)
    ]
    report = {"rows": node.size, "target": data.name_of(sandbox.target.column), **_outcomes(node, node.sums, "classes")}
    report["features"] = features
    report |= {"split": _split(Analysis(sandbox))} if with_split else {}
    report |= {"tree": _tree(sandbox)} if with_tree else {}
    return json.dumps(report | {"notes": notes}, ensure_ascii=False, indent=2)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    return ["  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip() for row in rows]


def working_text(steps: list[Step]) -> str:
    return "\n".join(
        f"{step.caption}: {step.formula} = {step.result}" if step.result else step.caption for step in steps
    )


def ranking_rows(sandbox: Sandbox) -> list[list[str]]:
    """A heading, then each feature with its score, its best cut and a remark."""
    node = node_data_of(sandbox)
    data, rows = node.data, [[_("Feature"), _(SCORES[sandbox.score].name), _("Best cut"), _("Remark")]]
    for score in ranking_of(sandbox):
        cut = "" if score.cut is None else f"≤ {data.cut_text(score.feature, score.cut)}"
        rows.append([data.name_of(score.feature), data.figure(score.value), cut, remark_on(score, node.size)])
    return rows


def _heading(node: NodeData) -> str:
    data = node.data
    about = {"table": data.name, "rows": sample_text(node.sample), "target": data.name_of(data.target.column)}
    if data.measure:
        mean, variance = (
            data.measure.text(float(node.means(node.sums))),
            data.figure(float(node.criterion.impurity(node.sums))),
        )
        return _(
            "{table}: {rows}, target “{target}”, mean {mean}, variance {variance}",
            mean=mean,
            variance=variance,
            **about,
        )
    classes = ", ".join(f"{data.classes.names[k]} {weight_text(node.sums[k])}" for k in data.classes.order)
    bits = data.figure(float(entropy(node.sums)))
    return _(
        "{table}: {rows}, class “{target}” ({classes}), entropy {entropy} bits", classes=classes, entropy=bits, **about
    )


def text_report(sandbox: Sandbox, with_split: bool, with_tree: bool) -> str:
    lines = [_heading(node_data_of(sandbox)), "", *_aligned(ranking_rows(sandbox))]
    if with_split:
        lines += ["", working_text(working(Analysis(sandbox)))]
    if with_tree:
        tree = tree_stats_of(sandbox)
        lines += ["", tree_summary(sandbox, tree), *rules(tree)]
    return "\n".join(lines)
