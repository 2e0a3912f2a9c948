"""Sum the findings' columns up in a short table, and say which of them tell one story."""

from entropy_gui._files.export.findings.page import Overview, OverviewLine
from entropy_gui._files.export.findings.survey import Survey, names_text
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.analysis.skyline import skyline_of
from entropy_gui._sandbox.analysis.stories import stories_among
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.text.forest import importance_meaning, importance_text
from entropy_gui._sandbox.text.rates import subject_text
from entropy_gui._sandbox.text.skyline import bar_figure, bar_label

_MAX_LINES = 12  # so that the summary fits one printed page


def overview_of(survey: Survey) -> Overview | None:
    """List the columns that explain most, as the Columns view does, or return None if none beats chance."""
    if not (features := survey.beating[:_MAX_LINES]):
        return None
    node, binned = node_data_of(survey.sandbox), explains_of(survey.sandbox)
    data, longest = node.data, binned[features[0]].explains or 1

    def line(feature: int) -> OverviewLine:
        skyline, share = skyline_of(node, feature, binned[feature]), binned[feature].explains
        where = bar_label(data, skyline, skyline.highest) if skyline.highest else ""
        figure = bar_figure(data, skyline, skyline.highest) if skyline.highest else ""
        importance = importance_text(survey.importances[feature])
        return OverviewLine(data.name_of(feature), percent(share), share / longest, importance, where, figure)

    stories = (
        _(
            "These tell one story, since they pick out much the same rows: {names}.",
            names=names_text(data, story),
        )
        for story in stories_among(survey.sandbox, features)
    )
    meaning = _(
        "“Explains” is the share of the variation in {target} that a column accounts for by itself, beyond chance. "
        "The shares overlap, and do not add up.",
        target=data.name_of(data.target.column),
    )
    return Overview(
        subject_text(data), tuple(map(line, features)), (*stories, sentences([meaning, importance_meaning()]))
    )
