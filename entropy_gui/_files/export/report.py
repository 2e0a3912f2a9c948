"""Report a sandbox's numbers as JSON or as plain text."""

from typing import Any

from entropy_gui._files.export.forest_report import ForestReport, forest_lines
from entropy_gui._files.export.formats import printed_text
from entropy_gui._files.request import Opened
from entropy_gui._files.settings.declared import Request
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of, ranking_of
from entropy_gui._sandbox.analysis.pairs import pairs_of
from entropy_gui._sandbox.analysis.rates import BlockRate, rates_of
from entropy_gui._sandbox.analysis.targeting import targeting_of
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.analysis.trust import Basis, assessment_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.data.formatting import exact_number, weight_text
from entropy_gui._sandbox.data.row_filter import clauses_of
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text import trust
from entropy_gui._sandbox.text.applied import applied_summary
from entropy_gui._sandbox.text.chance import pair_name, pair_sentence, pairs_limits, ranking_remarks
from entropy_gui._sandbox.text.columns import aligned
from entropy_gui._sandbox.text.forest import sample_note
from entropy_gui._sandbox.text.notes import guess_text, notes_of
from entropy_gui._sandbox.text.phrases import (
    held_out_text,
    only_rows_text,
    sample_text,
    seen_rows_warning,
    tree_summary,
)
from entropy_gui._sandbox.text.rules import rules, rules_in_words
from entropy_gui._sandbox.text.targeting import ranking_sentence
from entropy_gui._sandbox.text.working import working, working_text
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.measures.impurity import entropy
from entropy_gui._scoring.trees.tree import Groups
from entropy_gui._scoring.unseen.figures import Figures

Json = dict[str, Any]


def _outcomes(node: NodeData, sums: Sums, counts_key: str) -> Json:
    """Describe the target of some rows. A whole weight is written as a whole number."""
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


def _rate(data: Dataset, line: BlockRate) -> Json:
    return {} if data.event is None else {"rate": line.rate, "woe": line.woe}


def _split(analysis: Analysis) -> Json:
    data, node, scored = analysis.data, analysis.node_data, analysis.scored
    rates = rates_of(analysis)
    blocks = [
        _outcomes(node, sums, "counts") | _rate(data, line) for sums, line in zip(rates.sums, rates.lines, strict=True)
    ]
    if isinstance(analysis.split, Groups):
        for block, group in zip(blocks, analysis.split.groups, strict=False):
            block["values"] = [analysis.column.labels[code] for code in group]
    return {
        "feature": analysis.column.name,
        "cuts": [_threshold(data, analysis.feature, cut) for cut in sorted(analysis.cuts)],
        "gain": None if data.measure else scored.gain,
        "score": scored.value,
        "blocks": blocks[: analysis.block_count],
        **({"blanks": blocks[-1]} if rates.has_blanks else {}),
        **(
            {}
            if data.event is None
            else {"event": data.classes.names[data.event], "information_value": rates.information_value}
        ),
    }


def figures_json(figures: Figures) -> Json:
    report = {
        "rmse" if figures.measured else "accuracy": figures.value,
        "interval": list(figures.interval),
        "baseline": figures.baseline,
    }
    return report | {"auc": figures.gains.auc} if figures.gains else report


def _unseen(sandbox: Sandbox) -> Json:
    """Report how the tree does on rows that it has not seen, and how those were kept apart."""
    assessment, data = assessment_of(sandbox), dataset_of(sandbox)
    if assessment is None or assessment.basis.is_training:
        return {}
    by, column = "rows", None
    if assessment.basis is Basis.LATER:
        by, column = "time", data.structure.time
    elif assessment.basis.is_held_out:
        by, column = "holdout", sandbox.holdout.since if sandbox.holdout.column is None else sandbox.holdout.column
    elif data.groups is not None:
        by, column = "groups", data.structure.key.columns[0] if data.structure.key else None
    name = None if column is None else data.name_of(column)
    return {"unseen": figures_json(assessment.figures) | {"by": by, "column": name}}


def _reports_unseen(request: Request, sandbox: Sandbox) -> bool:
    return request.prune == "auto" or sandbox.holdout.is_on


def _unseen_lines(sandbox: Sandbox) -> list[str]:
    assessment, tree = assessment_of(sandbox), tree_stats_of(sandbox)
    if assessment is None or not assessment.basis.is_unseen:
        return []
    data, figures, targeting = tree.data, assessment.figures, targeting_of(tree, assessment)
    figure = _(
        "{title}: {figure} ({interval}).",
        title=trust.title_text(data, assessment.basis),
        figure=trust.figure_text(data, figures.value),
        interval=trust.interval_text(data, figures),
    )
    ranking = [ranking_sentence(data, targeting)] if targeting else []
    return [*ranking, f"{figure} {trust.baseline_text(tree, assessment)}", trust.method_text(sandbox, data, assessment)]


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


def _resampled_feature(data: Dataset, feature: int, found: ForestReport) -> Json:
    """Report how firm and how important a feature is. An identifier takes no part, and gets zeros."""
    cut_range, importance = found.stability.cut_range(feature), found.importances.get(feature)
    return {
        "wins": found.stability.wins.get(feature, 0.0),
        "threshold_interval": None if cut_range is None else [_threshold(data, feature, cut) for cut in cut_range],
        "importance": importance.share if importance else 0.0,
        "importance_is_clear": importance is not None and importance.is_clear,
    }


def _forest(data: Dataset, found: ForestReport) -> Json:
    report: Json = {"trees": found.count, "rows": len(found.bootstrap.cases), "unseen": None}
    if found.out_of_bag:
        key = data.structure.key if found.bootstrap.draws_groups else None
        by = "groups" if found.bootstrap.draws_groups else "rows"
        column = data.name_of(key.columns[0]) if key else None
        report["unseen"] = figures_json(found.out_of_bag) | {"by": by, "column": column}
    if (test := found.held_out) and test.measured:
        errors = {"test_squared_error": test.loss * test.weight, "test_baseline": test.baseline_loss * test.weight}
        return report | {"test_accuracy": None} | errors
    return report | {"test_accuracy": test.value, "test_baseline": test.baseline} if test else report


def notes_on(opened: Opened) -> list[str]:
    sandbox = opened.sandbox
    notes = [*(str(note.text) for note in notes_of(sandbox)), *opened.remarks]
    if sandbox.target_guessed and str(guess_text(sandbox)) not in notes:  # the window names only a doubtful guess
        notes.insert(0, str(guess_text(sandbox)))
    notes += [held_out_text(dataset_of(sandbox)), seen_rows_warning(sandbox)]
    if applied := opened.applied:
        notes += [_("{table}: {note}", table=applied.other.table.name, note=note) for note in applied.notes]
    return list(filter(None, notes))


def _asks_for_split(request: Request) -> bool:
    return any((request.feature, request.cuts, request.saved_path, request.content in ("working", "blocks")))


def _has_tree(request: Request, sandbox: Sandbox) -> bool:
    is_asked_for = request.grows or request.prune is not None or request.content == "rules"
    return is_asked_for or sandbox.whole_tree.split is not None


def report_of(request: Request, opened: Opened) -> Json:
    sandbox = opened.sandbox
    node = node_data_of(sandbox)
    data, chances, binned = node.data, chance_of(sandbox), explains_of(sandbox)
    features = [
        {
            "name": data.name_of(score.feature),
            "column": data.table.columns[score.feature].position,
            "kind": data.table.columns[score.feature].kind.value,
            "missing": score.blank_rows,
            "gain": None if data.measure else score.scored.gain,
            "score": score.value,
            "explains": binned[score.feature].explains,
            "threshold": _threshold(data, score.feature, score.cut),
            "identifier": score.identifier,
            "p_value": chances[score.feature].p_value if chances[score.feature].tested else None,
            "beats_chance": chances[score.feature].beats_chance,
            "leak": chances[score.feature].leak,
        }
        for score in ranking_of(sandbox)
    ]
    report = {"rows": node.size, "target": data.name_of(sandbox.target.column), **_outcomes(node, node.sums, "classes")}
    if data.filters:
        report["where"] = [each.text(data.column(each.column), whole=True) for each in clauses_of(data.filters)]
    report["features"], notes = features, notes_on(opened)
    if request.forest:
        found = ForestReport.of(sandbox, request.forest)
        for entry, score in zip(features, ranking_of(sandbox), strict=True):
            entry |= _resampled_feature(data, score.feature, found)
        report["forest"] = _forest(data, found)
        notes += filter(None, [sample_note(found.bootstrap)])
    if request.pairs:
        report["pairs"] = [
            {"features": list(map(data.name_of, pair.features)), "score": pair.score, "p_value": pair.p_value}
            for pair in pairs_of(sandbox).found
        ]
    report |= {"split": _split(Analysis(sandbox))} if _asks_for_split(request) else {}
    if _has_tree(request, sandbox):
        report["tree"] = _tree(sandbox) | (
            {"rules": rules(tree_stats_of(sandbox))} if request.content == "rules" else {}
        )
        if _reports_unseen(request, sandbox):
            report["tree"] |= _unseen(sandbox)
    if applied := opened.applied:
        figures = figures_json(applied.figures) if applied.figures else {}
        report["applied"] = {"rows": applied.other.table.row_count} | figures
    return report | {"notes": notes}


def ranking_rows(sandbox: Sandbox, view: View) -> list[list[str]]:
    """Return a heading, and then each feature with its score, its best cut and a remark."""
    node = node_data_of(sandbox)
    data, rows = node.data, [[_("Feature"), _(SCORES[sandbox.score].name), _("Best cut"), _("Remark")]]
    remarks = ranking_remarks(sandbox, view)
    for score in ranking_of(sandbox):
        cut = "" if score.cut is None else f"≤ {data.cut_text(score.feature, score.cut)}"
        rows.append([data.name_of(score.feature), data.figure(score.value), cut, remarks[score.feature]])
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


def _pairs_lines(sandbox: Sandbox) -> list[str]:
    pairs, data = pairs_of(sandbox), dataset_of(sandbox)
    found = [f"{pair_name(pair, data)}: {pair_sentence(pair, ranking_of(sandbox), data)}" for pair in pairs.found]
    return [
        *(found or [_("No pair of features tells more together than apart, beyond chance.")]),
        *filter(None, [pairs_limits(pairs)]),
    ]


def text_report(request: Request, opened: Opened) -> str:
    sandbox = opened.sandbox
    if request.content:
        return printed_text(request.content, sandbox)
    lines = [
        _heading(node_data_of(sandbox)),
        *filter(None, [only_rows_text(dataset_of(sandbox))]),
        "",
        *aligned(ranking_rows(sandbox, opened.view)),
    ]
    lines += ["", *_pairs_lines(sandbox)] if request.pairs else []
    if _asks_for_split(request) or request.source is None:
        lines += ["", working_text(working(Analysis(sandbox)))]
    if _has_tree(request, sandbox):
        tree = tree_stats_of(sandbox)
        unseen = _unseen_lines(sandbox) if _reports_unseen(request, sandbox) else []
        lines += ["", tree_summary(sandbox, tree), *unseen, rules_in_words(sandbox)]
    if request.forest:
        lines += ["", *forest_lines(sandbox, ForestReport.of(sandbox, request.forest))]
    if applied := opened.applied:
        title = _("The tree applied to {name}", name=applied.other.table.name)
        lines += ["", title, *applied_summary(applied.answers, applied.figures)]
    return "\n".join(lines)
