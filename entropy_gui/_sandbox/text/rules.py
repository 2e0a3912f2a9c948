"""Write the tree as rules in words. Nodes go by their numbers in the FlatTree."""

import json
import math
import re
from functools import lru_cache

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Condition, Ending, Rule, decision_list, leaf_rule
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.chance import leak_warnings
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.progress import Progress, part_of, unwatched

_NEEDS_QUOTES = re.compile(r'[,，{}"\x00-\x1f\x85\u2028\u2029]| (?:and|or) |^\s|\s$')


@lru_cache(maxsize=1024)
def quoted(text: str) -> str:
    """Put a name in quotes and on one line, if it could be mistaken for a rule's own punctuation."""
    if not _NEEDS_QUOTES.search(text):
        return text
    return re.sub("[\x85\u2028\u2029]", r"\\n", json.dumps(text, ensure_ascii=False))


def _values_text(data: Dataset, feature: int, condition: Condition, name: str) -> str:
    if condition.codes is not None:
        labels = [quoted(data.column(feature).labels[code]) for code in sorted(condition.codes)]
        return f"{name} = {labels[0]}" if len(labels) == 1 else f"{name} ∈ {{{', '.join(labels)}}}"
    if flag := data.flag_text(feature, condition.low, condition.high):
        return f"{name} = {flag}"
    low, high = (data.cut_text(feature, cut) if math.isfinite(cut) else "" for cut in (condition.low, condition.high))
    if low and high:
        return f"{low} < {name} ≤ {high}"
    if low or high:
        return f"{name} > {low}" if low else f"{name} ≤ {high}"
    return _("{name} has a value", name=name)


def condition_text(data: Dataset, feature: int, condition: Condition) -> str:
    name = quoted(data.name_of(feature))
    if not condition.blank or (condition.codes != frozenset() and not data.has_blanks_in(feature)):
        return _values_text(data, feature, condition, name)
    if condition.codes == frozenset():
        return _("{name} is blank", name=name)
    return _("({condition} or blank)", condition=_values_text(data, feature, condition, name))


def condition_texts(data: Dataset, rule: Rule) -> list[str]:
    return [condition_text(data, feature, condition) for feature, condition in rule.conditions.items()]


def _class_text(data: Dataset, of_class: int) -> str:
    """Name a class beside a count. A name without a letter is quoted, so that it does not read as a number."""
    name = data.classes.names[of_class]
    return quoted(name) if any(map(str.isalpha, name)) or quoted(name) != name else f'"{name}"'


def _evidence(tree: TreeStats, sums: Sums) -> str:
    """Describe the rows behind an answer. Every rule counts the same class."""
    data, weight = tree.data, float(tree.criterion.weight(sums))
    if not weight:
        return _("no training rows")
    if data.measure:
        return f"n = {weight_text(weight)}"
    if data.event is None:
        present = (k for k in data.classes.order if sums[k])
        shares = ", ".join(f"{_class_text(data, k)} {percent(sums[k] / weight)}" for k in present)
        return f"n = {weight_text(weight)}: {shares}"
    return _(
        "{event}: {events} of {rows}, {rate}",
        event=_class_text(data, data.event),
        events=weight_text(sums[data.event]),
        rows=weight_text(weight),
        rate=percent(sums[data.event] / weight),
    )


def rule_text(tree: TreeStats, rule: Rule) -> str:
    data, node = tree.data, rule.node
    conditions = _(" and ").join(condition_texts(data, rule))
    verdict = tree.verdict(node) if data.measure else quoted(tree.verdict(node))
    answer = f"{quoted(data.name_of(data.target.column))} = {verdict}"
    if rule.ending is Ending.OTHERWISE:
        if conditions:
            return _("Otherwise, if {conditions}, then {answer}", conditions=conditions, answer=answer)
        if tree.fitted.shares_rows:
            return _("Otherwise (a new value), {answer}. A blank is shared among all the branches", answer=answer)
        if any(each.split and each.split.blanks_join is not None for each in tree.flat.nodes):
            return _("Otherwise (a new value), {answer}. Any other blank joins the larger branch", answer=answer)
        return _("Otherwise (a blank or a new value), {answer}", answer=answer)
    evidence = _evidence(tree, (tree.fitted.resting if rule.ending is Ending.STAYS else tree.sums)[node])
    if not conditions:
        return _("For all rows, {answer} ({evidence})", answer=answer, evidence=evidence)
    return _("If {conditions}, then {answer} ({evidence})", conditions=conditions, answer=answer, evidence=evidence)


def group_text(tree: TreeStats, rule: Rule) -> str:
    """Describe a rule's rows with no answer. The likeliest leaves of a rare event would all answer "no"."""
    evidence = _evidence(tree, (tree.fitted.resting if rule.ending is Ending.STAYS else tree.sums)[rule.node])
    return _(
        "{conditions} ({evidence})", conditions=_(" and ").join(condition_texts(tree.data, rule)), evidence=evidence
    )


def conditions_of(tree: TreeStats, node: int) -> list[str]:
    """Return one condition for each feature that is asked about on the way to a node."""
    return condition_texts(tree.data, leaf_rule(tree, node))


def rule_of(tree: TreeStats, node: int) -> str:
    return rule_text(tree, leaf_rule(tree, node))


def rules(tree: TreeStats) -> list[str]:
    """Return one line for each rule. Whatever a row holds, the first rule that fits it gives the tree's answer."""
    return [rule_text(tree, rule) for rule in decision_list(tree)]


def rules_in_words(sandbox: Sandbox, node: int | None = None, progress: Progress = unwatched) -> str:
    """Return the tree's rules, or one node's. Warnings come last, so that the rules keep their line numbers."""
    tree = tree_stats_of(sandbox, part_of(progress, 0, 0.3))
    lines = rules(tree) if node is None else [rule_of(tree, node)]
    features = tree.features if node is None else leaf_rule(tree, node).conditions
    if condition := tree.data.filters_text:
        lines = [*lines, _("These rules hold only for rows with {condition}.", condition=condition)]
    return "\n".join([*lines, *leak_warnings(sandbox, features, part_of(progress, 0.3, 1))])
