"""Work out what --forest adds to a report, and write it as text."""

from collections.abc import Mapping
from typing import Self

from entropy_gui._errors import UserError
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.shakes import forest_of, shakes_of
from entropy_gui._sandbox.analysis.yardstick import figures_on, forest_at_node
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text import forest as forest_words
from entropy_gui._sandbox.text.columns import aligned
from entropy_gui._sandbox.text.trust import together_text
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.importance import Importance, importances
from entropy_gui._scoring.forest.stability import Stability
from entropy_gui._scoring.unseen.figures import Figures


class ForestReport(Frozen, eq=False):
    """The figures of features belong to the current node, as in the rest of a report. The others are the root's."""

    count: int  # of resamples, and so of trees
    bootstrap: Bootstrap
    stability: Stability
    importances: Mapping[int, Importance]
    out_of_bag: Figures | None
    held_out: Figures | None

    @classmethod
    def of(cls, sandbox: Sandbox, count: int) -> Self:
        data, forest, shakes = dataset_of(sandbox), forest_of(sandbox), shakes_of(sandbox)
        if not len(shakes.bootstrap.cases):
            raise UserError(_("There are no rows to resample."))
        return cls(
            count,
            forest.bootstrap,
            Stability(shakes.first(count)),
            importances(forest_at_node(sandbox), count),
            forest.out_of_bag(count).figures,
            figures_on(forest, count, data, data.held_out) if len(data.held_out) else None,
        )


def forest_lines(sandbox: Sandbox, report: ForestReport) -> list[str]:
    """Return the table of how firm each feature is, and then the forest's figures."""
    data, wins = dataset_of(sandbox), report.stability.wins
    rows = [[_("Feature"), _("Wins"), _("Middle 90% of its best cuts"), _("Importance")]]
    for feature in (score.feature for score in ranking_of(sandbox) if score.feature in wins):
        cut_range = report.stability.cut_range(feature)
        cuts = forest_words.range_text(data, feature, cut_range) if cut_range else ""
        importance = forest_words.importance_text(report.importances[feature])
        rows.append([data.name_of(feature), percent(wins[feature]), cuts, importance])
    about = [ngettext("The rows were resampled {n} time.", "The rows were resampled {n} times.", report.count)]
    lines = [
        sentences([*about, together_text(data), forest_words.sample_note(report.bootstrap)]),
        *aligned(rows),
        forest_words.importance_meaning(),
    ]
    lines += ["", forest_words.forest_title(report.count)]
    for title, figures in ((_("Out of bag"), report.out_of_bag), (_("On held-out rows"), report.held_out)):
        if figures:
            lines.append(forest_words.figures_text(data, title, figures))
    return lines
