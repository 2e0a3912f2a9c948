"""A sandbox's numbers as JSON or as plain text."""

import json
import unicodedata
from typing import Any

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, accuracy
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import exact_number, figure
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.state import Groups, Sandbox
from entropy_gui._sandbox.text.phrases import remark_on, tree_summary
from entropy_gui._sandbox.text.working import Step, score_name, working
from entropy_gui._scoring.impurity import Counts, entropy


def _counts(data: Dataset, counts: Counts) -> dict[str, int]:
    return {data.classes.names[k]: int(counts[k]) for k in data.classes.order}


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


def json_report(sandbox: Sandbox, with_split: bool, with_tree: bool, notes: list[str]) -> str:
    analysis = Analysis(sandbox)
    data, node_data = analysis.data, analysis.node_data
    report: dict[str, Any] = {
        "rows": node_data.size,
        "target": data.name_of(sandbox.target.column),
        "classes": _counts(data, node_data.counts),
        "entropy": float(entropy(node_data.counts)),
        "features": [
            {
                "name": data.name_of(worth.feature),
                "column": data.table.columns[worth.feature].position,
                "kind": data.table.columns[worth.feature].kind,
                "missing": worth.blanks,
                "gain": worth.gain,
                "score": worth.value,
                "threshold": _threshold(data, worth.feature, worth.cut),
                "identifier": worth.identifier,
            }
            for worth in node_data.ranking(sandbox.score)
        ],
    }
    if with_split:
        entropies = entropy(analysis.scored.blocks).tolist()
        blocks: list[dict[str, Any]] = [
            {"counts": _counts(data, counts), "entropy": h}
            for counts, h in zip(analysis.scored.blocks, entropies, strict=True)
        ]
        if isinstance(analysis.split, Groups):
            for block, group in zip(blocks, analysis.split.groups, strict=True):
                block["values"] = [analysis.column.labels[code] for code in group]
        report["split"] = {
            "feature": analysis.column.name,
            "cuts": [_threshold(data, analysis.feature, cut) for cut in sorted(analysis.cuts)],
            "gain": analysis.scored.gain,
            "score": analysis.scored.value,
            "blocks": blocks,
        }
    if with_tree:
        tree = TreeStats(data, sandbox.root)
        report["tree"] = {"leaves": len(tree.leaves), "depth": tree.depth, "accuracy": accuracy(tree.confusion)}
        if tree.test_confusion.any():
            report["tree"]["test_accuracy"] = accuracy(tree.test_confusion)
    return json.dumps(report | {"notes": notes}, ensure_ascii=False, indent=2)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    return ["  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip() for row in rows]


def working_text(steps: list[Step]) -> str:
    return "\n".join(
        step.caption if step.result is None else f"{step.caption}: {step.formula} = {figure(step.result)}"
        for step in steps
    )


def ranking_rows(analysis: Analysis) -> list[list[str]]:
    """A heading, then each feature with its score, its best cut and a remark."""
    rows = [[_("Feature"), score_name(analysis.sandbox.score), _("Best cut"), _("Remark")]]
    for worth in analysis.node_data.ranking(analysis.sandbox.score):
        cut = "" if worth.cut is None else f"≤ {analysis.data.cut_text(worth.feature, worth.cut)}"
        rows.append(
            [analysis.data.name_of(worth.feature), figure(worth.value), cut, remark_on(worth, analysis.node_data.size)]
        )
    return rows


def text_report(sandbox: Sandbox, with_split: bool, with_tree: bool) -> str:
    analysis = Analysis(sandbox)
    data = analysis.data
    classes = ", ".join(f"{name} {count:,}" for name, count in _counts(data, analysis.node_data.counts).items())
    lines = [
        _(
            "{table}: {rows} rows, class “{target}” ({classes}), entropy {entropy} bits",
            table=data.name,
            rows=analysis.node_data.size,
            target=data.name_of(sandbox.target.column),
            classes=classes,
            entropy=figure(float(entropy(analysis.node_data.counts))),
        ),
        "",
        *_aligned(ranking_rows(analysis)),
    ]
    if with_split:
        lines += ["", working_text(working(analysis))]
    if with_tree:
        tree = TreeStats(data, sandbox.root)
        lines += ["", tree_summary(tree), *tree.rules()]
    return "\n".join(lines)
