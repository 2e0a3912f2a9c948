"""Fetch what Shake has found so far for the view on the stage, and put it in words."""

from functools import partial

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.plane_features import Pair, plane_features
from entropy_gui._sandbox.analysis.shakes import regrown_trees
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.shaking.trees import ShakenTrees, shaken_trees
from entropy_gui._sandbox.shaking.votes import ShakenPlane
from entropy_gui._sandbox.shaking.words import ShakeWords, cuts_words, plane_words, trees_words
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._sandbox.text.forest import sample_note
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import Shaker, is_shaken_on, strip_shakes
from entropy_gui._ui.views.shake.vote_figure import votes_in_plane
from entropy_gui._ui.widgets.side_panel import Said


def tree_shakes(session: Session) -> ShakenTrees | None:
    """Return the resampled trees so far, or None if there are none to show."""
    sandbox = session.sandbox
    if not is_shaken_on(session, Stage.TREE) or sandbox.root.split is None:
        return None
    return session.part(Shaker).latest((Stage.TREE, regrown_trees.key(sandbox)), partial(shaken_trees, sandbox))


def _plane_key(sandbox: Sandbox, pair: Pair | None, bagging: bool) -> object:
    return Stage.PLANE, dataset_of(sandbox), pair, bagging


def plane_shakes(session: Session) -> ShakenPlane | None:
    """Return the forest's votes so far, or None if there are none to show."""
    sandbox, bagging = session.sandbox, session.view.bagging
    pair = plane_features(sandbox, session.view.against) if is_shaken_on(session, Stage.PLANE) else None
    if pair is None or not len(session.analysis.data.training):
        return None
    work = partial(votes_in_plane, sandbox, pair, bagging)
    return session.part(Shaker).latest(_plane_key(sandbox, pair, bagging), work)


def other_plane_shakes(session: Session) -> ShakenPlane | None:
    """Return the votes at the other side of the switch between bagging and a random forest, if they have been seen."""
    pair = plane_features(session.sandbox, session.view.against)
    other: ShakenPlane | None = session.part(Shaker).finished(
        _plane_key(session.sandbox, pair, not session.view.bagging)
    )
    return other


def shake_words(session: Session) -> ShakeWords:
    """Return the words for the view on the stage. They say so if they rest on a sample of the rows."""
    data, view = session.analysis.data, session.view
    if cuts := strip_shakes(session):
        words, bootstrap = cuts_words(session.analysis, cuts), cuts.bootstrap
    elif trees := tree_shakes(session):
        words, bootstrap = trees_words(data, trees), trees.bootstrap
    elif plane := plane_shakes(session):
        words, bootstrap = plane_words(data, plane, view.shakes, view.bagging), plane.bootstrap
    elif view.stage is Stage.TREE and session.sandbox.root.split is None:
        return ShakeWords(_("Shake"), "–", [_("Grow a tree first. Shake then grows it again on resampled rows.")])
    else:
        return ShakeWords(_("Shake"), "…", [])
    return replace(words, findings=list(filter(None, words.findings)), sample_note=sample_note(bootstrap))


def lecture_headline(session: Session) -> Said:
    words = shake_words(session)
    count = 1 if session.view.stage is Stage.TREE else 2  # the trees' own line tells of the splits below the root
    return Said(words.title, words.headline, "", sentences(words.findings[:count]), "ink")
