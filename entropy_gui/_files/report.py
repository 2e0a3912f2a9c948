"""A sandbox's numbers as JSON or as plain text."""

import json
import unicodedata
from typing import Any

from entropy_gui._sandbox.analysis import Analysis
from entropy_gui._sandbox.dataset import Dataset
from entropy_gui._sandbox.spelling import exact_number, figure
from entropy_gui._sandbox.state import Groups, Sandbox
from entropy_gui._sandbox.table import Kind
from entropy_gui._sandbox.tree import Tree, accuracy
from entropy_gui._sandbox.wording import remark_on, tree_summary
from entropy_gui._sandbox.working import Step, score_name, working
from entropy_gui._scoring.impurity import Counts, entropy
from entropy_gui._words import _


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
    now = Analysis(sandbox)
    data, scope = now.data, now.scope
    report: dict[str, Any] = {
        "rows": scope.size,
        "target": data.name_of(sandbox.target.column),
        "classes": _counts(data, scope.counts),
        "entropy": float(entropy(scope.counts)),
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
            for worth in scope.ranking(sandbox.score)
        ],
    }
    if with_split:
        entropies = entropy(now.scored.blocks).tolist()
        blocks: list[dict[str, Any]] = [
            {"counts": _counts(data, counts), "entropy": h}
            for counts, h in zip(now.scored.blocks, entropies, strict=True)
        ]
        if isinstance(now.split, Groups):
            for block, group in zip(blocks, now.split.groups, strict=True):
                block["values"] = [now.column.labels[code] for code in group]
        report["split"] = {
            "feature": now.column.name,
            "cuts": [_threshold(data, now.feature, cut) for cut in sorted(now.cuts)],
            "gain": now.scored.gain,
            "score": now.scored.value,
            "blocks": blocks,
        }
    if with_tree:
        tree = Tree(data, sandbox.root)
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


def ranking_rows(now: Analysis) -> list[list[str]]:
    """A heading, then each feature with its score, its best cut and a remark."""
    rows = [[_("Feature"), score_name(now.sandbox.score), _("Best cut"), _("Remark")]]
    for worth in now.scope.ranking(now.sandbox.score):
        cut = "" if worth.cut is None else f"≤ {now.data.cut_text(worth.feature, worth.cut)}"
        rows.append([now.data.name_of(worth.feature), figure(worth.value), cut, remark_on(worth, now.scope.size)])
    return rows


def text_report(sandbox: Sandbox, with_split: bool, with_tree: bool) -> str:
    now = Analysis(sandbox)
    data = now.data
    classes = ", ".join(f"{name} {count:,}" for name, count in _counts(data, now.scope.counts).items())
    lines = [
        _(
            "{table}: {rows} rows, class “{target}” ({classes}), entropy {entropy} bits",
            table=data.name,
            rows=now.scope.size,
            target=data.name_of(sandbox.target.column),
            classes=classes,
            entropy=figure(float(entropy(now.scope.counts))),
        ),
        "",
        *_aligned(ranking_rows(now)),
    ]
    if with_split:
        lines += ["", working_text(working(now))]
    if with_tree:
        tree = Tree(data, sandbox.root)
        lines += ["", tree_summary(tree), *tree.rules()]
    return "\n".join(lines)
