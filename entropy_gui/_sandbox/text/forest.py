"""Say what resampling found: the range of a cut, what a forest reaches, and which features it relies on."""

from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.analysis.targeting import Targeting
from entropy_gui._sandbox.analysis.yardstick import Yardstick
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.text.targeting import share_text
from entropy_gui._sandbox.text.trust import figure_text, interval_text
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.importance import Importance
from entropy_gui._scoring.unseen.figures import Figures


def sample_note(bootstrap: Bootstrap) -> str:
    """Say that only a sample of the rows was resampled, if that is so."""
    if not bootstrap.is_sampled:
        return ""
    used, available = weight_text(len(bootstrap.cases)), weight_text(bootstrap.available)
    return _("This uses a random sample of {n} of the {all} rows.", n=used, all=available)


def range_text(data: Dataset, feature: int, cut_range: tuple[float, float]) -> str:
    """Write the range of a cut, or one cut if the range has no width."""
    low, high = (data.cut_text(feature, cut) for cut in cut_range)
    return low if low == high else _("{low} to {high}", low=low, high=high)


def importance_text(importance: Importance) -> str:
    """Write a feature's importance, or a dash if luck could have given it."""
    return percent(importance.share) if importance.is_clear else "–"


def importance_meaning() -> str:
    return _(
        "“Importance” is a column's share of the harm done to a random forest when each column in turn is shuffled. "
        "It counts what a column adds in combination, and columns that tell one story divide it between them. "
        "A dash means no clear harm."
    )


def yardstick_text(data: Dataset, yardstick: Yardstick, tree: Figures, targeting: Targeting | None) -> str:
    """Put the forest's figure beside the tree's, in the measure of the tree's headline."""
    forest = yardstick.figures
    words = {"n": yardstick.trees, "forest": figure_text(data, forest.value), "tree": figure_text(data, tree.value)}
    if targeting and forest.gains:
        words |= {"forest": share_text(forest.gains.caught(targeting.share)), "tree": share_text(targeting.caught)}
        text = _("In as many rows, a forest of {n} trees finds {forest}; this tree finds {tree}.", **words)
    elif data.measure:
        text = _("A forest of {n} trees has an RMSE of {forest}; this tree has {tree}.", **words)
    else:
        text = _("A forest of {n} trees reaches {forest}; this tree reaches {tree}.", **words)
    if not yardstick.bootstrap.is_sampled:
        return text
    sample = _("The forest learnt from a sample of {n} rows.", n=weight_text(len(yardstick.bootstrap.cases)))
    return sentences([text, sample])


def yardstick_meaning() -> str:
    return _(
        "A random forest is hard to beat, but cannot be read. The nearer the tree comes to it, the less the tree "
        "leaves out."
    )


def forest_title(trees: int) -> str:
    return ngettext("A random forest of {n} tree", "A random forest of {n} trees", trees)


def figures_text(data: Dataset, title: str, figures: Figures) -> str:
    """Give a forest's accuracy or RMSE on some rows, with its interval, its AUC and the baseline."""
    words = {
        "rows": title,
        "figure": figure_text(data, figures.value),
        "interval": interval_text(data, figures) + (f" · AUC {figures.gains.auc:.2f}" if figures.gains else ""),
        "baseline": figure_text(data, figures.baseline),
    }
    if data.measure:
        return _("{rows}: RMSE {figure} ({interval}), against {baseline} with no split.", **words)
    return _("{rows}: accuracy {figure} ({interval}), against {baseline} with no split.", **words)
