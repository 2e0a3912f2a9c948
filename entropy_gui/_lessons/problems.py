"""Make practice problems of each kind. The same seed always gives the same problem."""

import random
from collections.abc import Callable

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._lessons import random_scenes
from entropy_gui._lessons.quantities import StepScene
from entropy_gui._lessons.steps import Choice, LessonStep, Mistake
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits.cut_edits import go_to_best
from entropy_gui._sandbox.edits.setting_edits import set_score
from entropy_gui._sandbox.edits.table_edits import on_best_feature
from entropy_gui._sandbox.state import Sandbox, Stage, View

_WORKING = View(rates=False)
_SMALLEST_ANSWER = 0.03


def _scenes(sandbox: Sandbox, solved: Sandbox | None = None, view: View = _WORKING) -> tuple[StepScene, StepScene]:
    return StepScene(replace(sandbox, hidden=True), view), StepScene(solved or sandbox, view)


def _block_entropy(source: random.Random) -> LessonStep:
    return LessonStep(
        lambda: _("What is the entropy of the left block, in bits?"),
        lambda: _("Take each class's share p of that block, and add up −p log₂ p."),
        lambda: _("It is {= block(1)}. The working shows each term."),
        *_scenes(random_scenes.cut_strip(source)),
        answer="block(1)",
        headline=lambda: _("Entropy of the left block"),
        mistakes=(
            Mistake("block(2)", lambda: _("That is the right-hand block.")),
            Mistake(
                "before", lambda: _("That is the entropy of the whole strip. Count only the marks left of the cut.")
            ),
        ),
    )


def _cut_gain(source: random.Random) -> LessonStep:
    return LessonStep(
        lambda: _("What does this cut gain, in bits?"),
        lambda: _(
            "Weight each block's entropy by its share of the marks, and subtract the sum from the strip's entropy."
        ),
        lambda: _("The gain is {= before} − {= after} = {= gain}."),
        *_scenes(random_scenes.cut_strip(source)),
        answer="gain",
        headline=lambda: _("Information gain"),
        mistakes=(
            Mistake("before - plain_mean", lambda: _("You averaged the blocks equally. Weight each by its size.")),
            Mistake("after", lambda: _("That is the entropy left after the cut. Gain is what went away.")),
        ),
    )


def _best_cut(source: random.Random) -> LessonStep:
    while Analysis(sandbox := random_scenes.cut_strip(source)).at_best:
        pass
    return LessonStep(
        lambda: _("Drag the cut to where it gains most, then check."),
        lambda: _("Only boundaries can win. Look for one that leaves a large, pure block."),
        lambda: _("The best cut gains {= best_gain}."),
        *_scenes(sandbox, go_to_best(sandbox)),
        goal="blocks == 2 and gain == best_gain",
        mistakes=(
            Mistake("blocks != 2", lambda: _("Use exactly one cut.")),
            Mistake("gain < best_gain", lambda: _("Another cut gains more. Compare the boundaries.")),
        ),
    )


def _best_feature(source: random.Random) -> LessonStep:
    sandbox = random_scenes.table(source)
    names = [column.name for column in sandbox.table.columns[:-1]]

    def choice(name: str) -> Choice:
        right_if = " and ".join(f"feature_gain({name!r}) >= feature_gain({other!r})" for other in names)
        return Choice(
            lambda: _(name), right_if, lambda: _("Another feature leaves purer blocks. Click each to compare.")
        )

    return LessonStep(
        lambda: _("Which feature has the highest information gain?"),
        lambda: _("Click each feature to see its blocks, and work out the weighted entropy that it leaves."),
        lambda: _("The list now shows every feature's gain. Click one for its working."),
        *_scenes(sandbox, on_best_feature(sandbox)),
        choices=tuple(map(choice, names)),
    )


def _gain_ratio(source: random.Random) -> LessonStep:
    return LessonStep(
        lambda: _("This feature gains {= gain} bits. What is its gain ratio?"),
        lambda: _("Divide by the split information: the entropy of the blocks' sizes, whatever their classes."),
        lambda: _("The ratio is {= gain} ÷ {= split_information} = {= gain / split_information}."),
        *_scenes(set_score(on_best_feature(random_scenes.table(source)), "ratio")),
        answer="gain / split_information",
        headline=lambda: _("Gain ratio"),
        mistakes=(Mistake("split_information", lambda: _("That is the split information. Divide the gain by it.")),),
    )


def _gini_index(source: random.Random) -> LessonStep:
    return LessonStep(
        lambda: _("What is the Gini index of this cut?"),
        lambda: _("Work out 1 − Σ p² for each block, and weight it by the block's share of the marks."),
        lambda: _("The blocks have {= block(1)} and {= block(2)}, and their weighted mean is {= after}."),
        *_scenes(set_score(random_scenes.cut_strip(source), "gini")),
        answer="after",
        headline=lambda: _("Gini index"),
        mistakes=(
            Mistake("plain_mean", lambda: _("You averaged the blocks equally. Weight each by its size.")),
            Mistake("decrease", lambda: _("That is the decrease. The index is what is left after the split.")),
        ),
    )


def _held_out_rows(sandbox: Sandbox) -> str:
    feature, target = sandbox.table.columns[sandbox.feature], sandbox.table.columns[sandbox.target.column]
    rows = (
        " · ".join(f"{_(column.name)} = {_(column.labels[column.values[row]])}" for column in (feature, target))
        for row in sandbox.holdout.rows
    )
    return "\n".join([_("These rows were held out:"), *rows, ""])


def _held_out_accuracy(source: random.Random) -> LessonStep:
    sandbox = random_scenes.held_out_split(source)
    return LessonStep(
        lambda: _held_out_rows(sandbox) + _("What share of them does the tree get right?"),
        lambda: _("Send each down its branch. A leaf says the most common class of its training rows."),
        lambda: _("It gets {= percent(test_accuracy)} of them right, and {= percent(accuracy)} of its training rows."),
        *_scenes(sandbox, view=View(Stage.TREE)),
        answer="test_accuracy",
        headline=lambda: _("Right on the held-out rows"),
        headline_is="percent(test_accuracy)",
        mistakes=(Mistake("accuracy", lambda: _("That is on the training rows. Count the held-out ones.")),),
    )


def _keep_the_split(source: random.Random) -> LessonStep:
    sandbox = random_scenes.held_out_split(source)

    def reply() -> str:
        return _("Count again. The split stays only if it gets strictly more of the held-out rows right.")

    return LessonStep(
        lambda: _held_out_rows(sandbox) + _("Does pre-pruning keep this split?"),
        lambda: _("Count how many the tree gets right, and how many the root's most common class would."),
        lambda: _("They score {= percent(test_accuracy)} with the split, and {= percent(test_baseline)} without."),
        *_scenes(sandbox, view=View(Stage.TREE)),
        choices=(
            Choice(lambda: _("It keeps the split"), "test_accuracy > test_baseline", reply),
            Choice(lambda: _("The root stays a leaf"), "test_accuracy <= test_baseline", reply),
        ),
    )


def _gain_with_blanks(source: random.Random) -> LessonStep:
    sandbox = random_scenes.table_with_blanks(source)
    return LessonStep(
        lambda: _("Some rows have no value for this feature. What does it gain, as C4.5 counts it?"),
        lambda: _("Work out the gain on the rows with a value alone, then multiply by their share of all rows."),
        lambda: _("The gain is {= known_share} × ({= before} − {= after}) = {= gain}."),
        *_scenes(sandbox),
        answer="gain",
        headline=lambda: _("Information gain"),
        mistakes=(
            Mistake("before - after", lambda: _("That is the gain on the rows with a value. Multiply by their share.")),
        ),
    )


def _squared_error(source: random.Random) -> LessonStep:
    sandbox = random_scenes.cut_numbers(source)
    return LessonStep(
        lambda: _("Each block predicts its mean of y. What squared error does this cut leave, summed over all rows?"),
        lambda: _("Read y from the table. Square each row's distance from its own block's mean, and add them up."),
        lambda: _("The means are {= mean(1)} and {= mean(2)}, and the squared error is {= squared_error}."),
        *_scenes(sandbox),
        answer="squared_error",
        headline=lambda: _("Squared error"),
        mistakes=(Mistake("after", lambda: _("That is the mean of the squares. The question asks for their sum.")),),
    )


def _could_be_chance(source: random.Random) -> LessonStep:
    is_real = source.random() < 0.5
    sandbox = random_scenes.two_bags(source, is_real)
    return LessonStep(
        lambda: _("These bags hold different shares of crosses. Could assigning the marks at random have done that?"),
        lambda: _("How many marks would have to change places to even the bags out? One or two is nothing."),
        lambda: (
            _("The bags gain {= gain}, and a random assignment almost never does as well.")
            if is_real
            else _("The bags gain {= gain}, but so do {= percent(p_value('Bag'), 0)} of random assignments.")
        ),
        StepScene(replace(sandbox, hidden=True), _WORKING),
        StepScene(sandbox, replace(_WORKING, chance=True)),
        headline=lambda: _("Shuffles that gain as much (p-value)"),
        headline_is="percent(p_value('Bag'))",
        choices=(
            Choice(
                lambda: _("It could be chance"),
                "not beats_chance('Bag')",
                lambda: _("With this many marks, a random assignment would leave the bags much more alike."),
            ),
            Choice(
                lambda: _("It beats chance"),
                "beats_chance('Bag')",
                lambda: _("Swapping a mark or two would undo most of the difference."),
            ),
        ),
    )


KINDS: dict[str, Callable[[random.Random], LessonStep]] = {
    "entropy": _block_entropy,
    "gain": _cut_gain,
    "cut": _best_cut,
    "feature": _best_feature,
    "ratio": _gain_ratio,
    "gini": _gini_index,
    "accuracy": _held_out_accuracy,
    "pruning": _keep_the_split,
    "blanks": _gain_with_blanks,
    "error": _squared_error,
    "chance": _could_be_chance,
}


def problem(kind: str, seed: int) -> LessonStep:
    """Return the problem with this seed. An answer of 0 needs no working, so such a problem is passed over."""
    source = random.Random(seed)
    while True:
        step = KINDS[kind](source)
        if not step.answer or step.quantities().value(step.answer) >= _SMALLEST_ANSWER:
            return step
