"""Define one step of a lesson or of practice: its scene, its question, and the marking of an answer."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._lessons.arithmetic import Unit, read_answer
from entropy_gui._lessons.quantities import Quantities, StepScene

TOLERANCE = 0.0051  # an answer that is right to two decimals is right
Words = Callable[[], str]  # called when shown, so that a step follows a change of language
_OF_THE_LAB = re.compile(
    r"bag_entropy|bag_ceiling|mean_surprise|cross_entropy|kl|log_loss|prediction_entropy|joint_"
)  # in the lab's unit
_ALWAYS_IN_BITS = re.compile(r"entropy|surprise")
_OF_THE_SCORE = re.compile(r"^(?!.*split_information).*(before|after|gain|plain_mean|block\()")  # not a gain ratio


def no_words() -> str:
    """Stand in for a hint or a reply that was not given."""
    return ""


class Control(StrEnum):
    """A lesson can hold these parts of the window back until it has introduced them."""

    WORKING = "working"
    RATES = "rates"
    CUTS = "cuts"
    FEATURES = "features"
    TABLE = "table"
    SCORE = "score"
    SPLIT = "split"
    TABS = "tabs"
    TREE = "tree"
    OPTIONS = "options"
    TARGET = "target"
    SHAKE = "shake"


class Mistake(Frozen):
    formula: str  # the wrong number that it leads to, or the condition that shows it in the sandbox
    reply: Words


class Choice(Frozen):
    text: Words
    right_if: str
    reply: Words


class Marking(Frozen):
    right: bool
    reply: str
    is_try: bool = True  # false for input that is not an answer, and so costs no point


class LessonStep(Frozen):
    """A step asks for a number (`answer`), one of the `choices`, a state of the sandbox (`goal`), or nothing."""

    say: Words
    hint: Words
    praise: Words
    scene: StepScene
    solved: StepScene
    answer: str = ""
    choices: tuple[Choice, ...] = ()
    goal: str = ""
    mistakes: tuple[Mistake, ...] = ()
    controls: frozenset[Control] | None = None  # None for all
    headline: Words = no_words  # the title of the large number beside the stage
    headline_is: str = ""  # the formula of that number, if it is not the answer
    working_lines: int | None = None  # how many lines of the working are shown under that number; None for all
    added: bool = False  # it joined a lesson in which learners already had progress

    @property
    def asks(self) -> bool:
        return bool(self.answer or self.choices or self.goal)

    def unit_of(self, formula: str) -> Unit | None:
        """Return the unit of information that a formula's value is in, judging by the names in it."""
        sandbox = self.scene.sandbox
        if "questions" in formula:
            return None
        if _OF_THE_LAB.search(formula):
            return Unit.NATS if sandbox.lab.nats else Unit.BITS
        is_entropy = sandbox.score in ("gain", "ratio") and _OF_THE_SCORE.search(formula)
        return Unit.BITS if is_entropy or _ALWAYS_IN_BITS.search(formula) else None

    def quantities(self, scene: StepScene | None = None) -> Quantities:
        """Return what formulas can ask about a scene, which by default is the one that the step sets."""
        return Quantities(scene or self.scene, self.solved)

    def words(self, words: Words) -> str:
        """Fill in a text's formulas. A step that asks nothing has none, and may quote the user's own names."""
        return self.quantities().fill(words()) if self.asks else words()

    def _verdict(self, right: bool, reply: Words) -> Marking:
        return Marking(right, self.words(self.praise if right else reply) or _("Not yet. Try the hint."))

    def mark_choice(self, index: int) -> Marking:
        choice = self.choices[index]
        return self._verdict(bool(self.quantities().value(choice.right_if)), choice.reply)

    def mark_number(self, typed: str, shown: StepScene | None = None) -> Marking:
        """Mark a typed answer against the scene as it was set, whatever has been dragged since."""
        given = read_answer(typed)
        if given is None:
            return Marking(False, _("Type a number or a sum, such as 0.75, 1 - 2/3 or log2(3)."), is_try=False)
        asked, number, unit = self.quantities(), given.number, self.unit_of(self.answer)
        in_bits = unit is Unit.BITS
        if {given.unit, unit} == {Unit.BITS, Unit.NATS}:
            number = number / math.log(2) if in_bits else number * math.log(2)

        def near(value: float) -> bool:
            return abs(number - value) <= TOLERANCE

        answer = asked.value(self.answer)
        replies = [mistake.reply for mistake in self.mistakes if near(asked.value(mistake.formula))]
        with suppress(ValueError):  # the formula asks about something that has been taken away
            if shown and near(self.quantities(shown).value(self.answer)):
                replies = [lambda: _("True of what you see now, but the question is about the start. Press Restart.")]
        if in_bits and number < 0 <= answer:
            replies.append(lambda: _("Entropy and gain are never negative. Check your signs: each log₂ p is negative."))
        if in_bits and near(answer * math.log(2)):
            replies.append(lambda: _("That is the answer in nats. For bits, take logarithms to base 2."))
        if abs(number - answer) < 0.05:
            replies.append(lambda: _("Close. Keep more digits on the way, and give two decimals."))
        return self._verdict(near(answer), replies[0] if replies else no_words)

    def mark_scene(self, scene: StepScene) -> Marking:
        reached = self.quantities(scene)
        try:
            reply = next((mistake.reply for mistake in self.mistakes if reached.value(mistake.formula)), no_words)
            right = bool(reached.value(self.goal))
        except ValueError:  # the formula asks about something that has been taken away
            reply, right = no_words, False
        original = self.scene.sandbox
        if scene.sandbox.edits != original.edits or scene.sandbox.target.column != original.target.column:
            return Marking(False, _("The marks have been changed. Undo that, or restart the step."), is_try=False)
        return self._verdict(right, reply)
