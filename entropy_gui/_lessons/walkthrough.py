"""Turn a tree's worked solution into a lesson that asks nothing, with a step for each node and pruning decision."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, language, sentences
from entropy_gui._lessons.library import Lesson
from entropy_gui._lessons.quantities import StepScene
from entropy_gui._lessons.steps import Control, LessonStep, Words, no_words
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of, whole_tree_stats
from entropy_gui._sandbox.edits.tree_edits import enter
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox, Stage, View
from entropy_gui._sandbox.text.feature_working import WorkedContest
from entropy_gui._sandbox.text.phrases import seen_rows_warning, tree_summary
from entropy_gui._sandbox.text.pruning_working import PruningWorking, pruning_working
from entropy_gui._sandbox.text.tree_working import abridged_text, tree_working
from entropy_gui._scoring.progress import Progress, unwatched

_AT_A_NODE, _AT_THE_TREE = View(tree_below=True, rates=False, chance=False), View(Stage.TREE, chance=False)
_CONTROLS = frozenset({Control.FEATURES, Control.WORKING, Control.TABLE, Control.TABS})  # to look with, not to edit


def _node_steps(sandbox: Sandbox, progress: Progress) -> Iterator[tuple[StepScene, list[str]]]:
    flat = whole_tree_stats(sandbox).flat
    unmade = np.ones(len(flat), dtype=bool)
    for node in tree_working(sandbox, progress):
        unmade[flat.number(node.path)] = False
        so_far = replace(sandbox, path=()).with_pruned(flat.pruned(unmade))
        split = sandbox.whole_tree.at(node.path[:-1]).split  # a leaf shows the feature that led to it
        scene = StepScene(enter(replace(so_far, feature=split.feature) if split else so_far, node.path), _AT_A_NODE)
        advice = _("Click a feature for its arithmetic.") if node.features and not node.path else ""
        body = [node.scores, node.conclusion_text]
        if sandbox.whole_tree.is_from_c45:  # Its figures can fill the panel, and the decision must stay in sight.
            body.reverse()
        yield scene, [node.title, node.rows, *body, advice]


def _pruning_steps(way: PruningWorking) -> Iterator[tuple[StepScene, list[str]]]:
    """Yield a step for each decision. The rule comes with the first one, or before it if there is no room for both."""
    rule = sentences([way.rule, way.abridged])
    if way.is_detailed and way.steps:
        yield StepScene(enter(way.steps[0].shown, ()), _AT_THE_TREE), [way.title, rule]
        rule = ""
    for step in way.steps:
        title = _("{way}: {place}", way=way.title, place=step.place)
        body = [step.outcome, step.figures] if way.is_detailed else [step.figures, step.outcome]
        yield StepScene(enter(step.shown, step.path), _AT_THE_TREE), [title, rule, *body]
        rule = ""


def _controls(scene: StepScene) -> frozenset[Control]:
    """Return the controls of a step. At the tree no feature is being chosen, so the text gets the list's room."""
    return _CONTROLS - {Control.FEATURES} if scene.view.stage is Stage.TREE else _CONTROLS


def _lesson_step(scene: StepScene, say: Words) -> LessonStep:
    """Make a step whose large number is the one that its text compares. For CART that is not the decrease."""
    step = LessonStep(say, no_words, no_words, scene, scene, controls=_controls(scene))
    sandbox, score = scene.sandbox, SCORES[scene.sandbox.score]
    if scene.view.stage is Stage.TREE or not (score.index and sandbox.node.split and WorkedContest(sandbox).by_index):
        return step
    formula = "squared_error" if score.measured else "after"
    return replace(step, headline=lambda: _(score.index).capitalize(), headline_is=formula)


def _steps(sandbox: Sandbox, progress: Progress = unwatched) -> list[tuple[StepScene, list[str]]]:
    """Return each step's scene, and its paragraphs in the current language."""
    steps = list(_node_steps(sandbox, progress))
    for way in pruning_working(sandbox):
        steps += _pruning_steps(way)
    summary = tree_summary(sandbox, tree_stats_of(sandbox))
    as_a_page = _("For all of this on one page, finish and choose File → Export.")
    last = [_("The finished tree"), summary, seen_rows_warning(sandbox), abridged_text(sandbox), as_a_page]
    return [*steps, (StepScene(enter(sandbox, ()), _AT_THE_TREE), last)]


def walkthrough(sandbox: Sandbox, title: Words, progress: Progress = unwatched) -> Lesson:
    sandbox = replace(sandbox, hidden=False)
    by_language = {language(): (worked := _steps(sandbox, progress))}

    def say(number: int) -> str:
        if language() not in by_language:
            by_language[language()] = _steps(sandbox)
        return "\n\n".join(filter(None, by_language[language()][number][1]))

    steps = (_lesson_step(scene, partial(say, number)) for number, (scene, _paragraphs) in enumerate(worked))
    return Lesson("", title, tuple(steps))
