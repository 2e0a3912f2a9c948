"""Say in words what comes of acting on the likeliest leaves."""

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.decision_list import Ending, decision_list
from entropy_gui._sandbox.analysis.targeting import Targeting
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._sandbox.text.rules import group_text


def share_text(share: float) -> str:
    """Write a share in whole percents, unless it is so small that they would hide it."""
    return percent(share, 0 if share >= 0.0995 else 1)


def _event(data: Dataset) -> str:
    assert data.event is not None
    return class_text(data, data.event)


def _count(weight: float) -> str:
    return weight_text(round(weight) if weight >= 10 else round(weight, 1))


def headline_line(data: Dataset, targeting: Targeting) -> str:
    """Finish the sentence that the large number, the share of the events caught, begins."""
    return _(
        "of the rows with {event} are among the {share} of rows that the tree ranks highest.",
        event=_event(data),
        share=share_text(targeting.share),
    )


def ranking_sentence(data: Dataset, targeting: Targeting) -> str:
    """Say the same as the headline, in one sentence for a page."""
    return _(
        "On rows that the tree has not seen, the {share} that it ranks highest hold {caught} of the rows with {event}. "
        "The rate among them is {rate}, which is {lift} times the overall rate.",
        share=share_text(targeting.share),
        caught=share_text(targeting.caught),
        event=_event(data),
        rate=share_text(targeting.rate),
        lift=f"{targeting.lift:.1f}",
    )


def ranking_facts(targeting: Targeting) -> str:
    """Give the interval of the headline, and the AUC for those who compare with other tools."""
    low, high = targeting.gains.caught_interval(targeting.share)
    interval = _("95% interval {low} to {high}", low=share_text(low), high=share_text(high))
    return f"{interval} · AUC {targeting.gains.auc:.2f}"


def action_text(data: Dataset, targeting: Targeting) -> str:
    """Say how many rows are acted on, how many events they hold, and the lift."""
    return _(
        "Act on {rows} rows to reach about {events} of the {all} with {event}. "
        "Their rate is {rate}, a lift of {lift}×.",
        event=_event(data),
        rows=_count(targeting.rows),
        events=_count(targeting.caught * targeting.all_events),
        all=_count(targeting.all_events),
        rate=share_text(targeting.rate),
        lift=f"{targeting.lift:.1f}",
    )


def copy_label(targeting: Targeting) -> str:
    return ngettext("Copy the rule of the lit leaf", "Copy the rules of the {n} lit leaves", len(targeting.nodes))


def chosen_rules(tree: TreeStats, targeting: Targeting) -> str:
    """Return the rules of the chosen leaves, the likeliest first."""
    by_node = {rule.node: rule for rule in decision_list(tree) if rule.ending is not Ending.OTHERWISE}
    return "\n".join(group_text(tree, by_node[node]) for node in targeting.nodes.tolist() if node in by_node)
