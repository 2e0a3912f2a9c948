"""Declare what the strip, the tree and the plane offer the window while they are shaken."""

from PySide6.QtCore import QRectF

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.shaking.cuts import FEW, shaken_cuts
from entropy_gui._sandbox.shaking.gesture import last
from entropy_gui._sandbox.shaking.trees import shaken_trees
from entropy_gui._sandbox.shaking.words import error_text
from entropy_gui._sandbox.state import Stage, View
from entropy_gui._sandbox.text.forest import sample_note
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.columns import declaration as columns
from entropy_gui._ui.views.plane import declaration as plane
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.shake.canvases import ShakenPlaneView, ShakenTreeView
from entropy_gui._ui.views.shake.panel import ShakePanel
from entropy_gui._ui.views.shake.results import lecture_headline, shake_words
from entropy_gui._ui.views.shake.tree_figure import paint_trees
from entropy_gui._ui.views.shake.vote_figure import method_name, paint_vote, votes_in_plane, whole_frame
from entropy_gui._ui.views.strip import declaration as strip
from entropy_gui._ui.views.strip.drawing.figure import strip_picture
from entropy_gui._ui.views.tree import declaration as tree

_WIDTH, _HEIGHT, _FOOT = 900, 560, 30  # of a picture


def _paint_foot(painter: Painter, *parts: str) -> None:
    painter.text(14, _HEIGHT + _FOOT / 2, " · ".join(filter(None, parts)), 13, "soft", most=_WIDTH - 28)


def _strip_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    return strip_picture(analysis, view, safe, last(shaken_cuts(analysis.sandbox, view.shakes)))


def _trees_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    if analysis.sandbox.root.split is None:
        return tree.VIEW.picture(analysis, view, safe)
    shaken = last(shaken_trees(analysis.sandbox))

    def paint(painter: Painter) -> None:
        paint_trees(painter, QRectF(0, 4, _WIDTH, _HEIGHT), analysis.data, shaken, view.shakes)
        _paint_foot(painter, footer(analysis, of_node=False), sample_note(shaken.bootstrap))

    return Picture(_WIDTH, _HEIGHT + _FOOT, paint, safe)


def _vote_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    sandbox, pair = analysis.sandbox, plane_features(analysis.sandbox, view.against)
    if pair is None or not len(analysis.data.training):
        return plane.VIEW.picture(analysis, view, safe)
    shaken, frame = last(votes_in_plane(sandbox, pair, view.bagging)), whole_frame(sandbox, pair, _WIDTH, _HEIGHT)
    count = shaken.stop_for(view.shakes)
    error = _("out-of-bag error {error}", error=error_text(analysis.data, shaken.errors.together[count]))
    about = [method_name(view.bagging), ngettext("{n} tree", "{n} trees", count), error]

    def paint(painter: Painter) -> None:
        paint_vote(painter, frame, shaken.votes[count])
        frame.paint(painter)
        _paint_foot(painter, *about, footer(analysis, of_node=False), sample_note(shaken.bootstrap))

    return Picture(_WIDTH, _HEIGHT + _FOOT, paint, safe)


def _strip_hint(session: Session) -> str:
    if session.view.shakes <= FEW:
        return _("Pale marks were left out · ×2 or a ring: drawn more than once · Esc puts Shake away")
    if session.analysis.line is None:
        return _("The list says how often each feature wins · Esc puts Shake away")
    return _("The band holds 9 best cuts in 10 · each faint curve is one shake · Esc puts Shake away")


def _shaken(view: StageView) -> StageView:
    """Return a view with the panel and the headline that all shaken views share."""
    return replace(
        view,
        side_panel=ShakePanel,
        lecture_headline=lecture_headline,
        lecture_keys=lambda _session: [_("T shake again")],
        lecture_caption=lambda session: shake_words(session).sample_note,
    )


SHAKEN_VIEWS = {
    Stage.COLUMNS: replace(
        columns.VIEW, hint=lambda _session: _("To see how firm a cut is, shake the Strip · Esc puts Shake away")
    ),
    Stage.STRIP: replace(_shaken(strip.VIEW), picture=_strip_picture, hint=_strip_hint),
    Stage.TREE: replace(
        _shaken(tree.VIEW),
        canvas=ShakenTreeView,
        picture=_trees_picture,
        hint=lambda _session: _("A root in amber differs from yours · Esc puts Shake away"),
    ),
    Stage.PLANE: replace(
        _shaken(plane.VIEW),
        canvas=ShakenPlaneView,
        picture=_vote_picture,
        hint=lambda _session: _("Drag the chart's line from 1 tree to 200 · Esc puts Shake away"),
        lecture_keys=lambda _session: [_("← → trees"), _("Ctrl+B bagging")],
    ),
}
