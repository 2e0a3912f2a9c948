"""Record how far a learner has got in a lesson, and which of its steps were solved or only shown."""

from collections.abc import Sequence
from enum import StrEnum

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _, ngettext


class Outcome(StrEnum):
    """An outcome says how a step went. It is stored as one character."""

    OPEN = "-"
    SHOWN = "o"
    SOLVED = "x"


class LessonProgress:
    def __init__(self, preferences: Preferences, key: str, added: Sequence[bool]) -> None:
        """Read the stored outcomes. `added` says of each step whether it joined the lesson later.

        The outcomes of those steps are stored after all the others, so that earlier records keep their meaning.
        """
        self._preferences, self._key, self._added = preferences, key, added
        self._stored_order = sorted(range(len(added)), key=lambda step: added[step])

    @property
    def outcomes(self) -> list[Outcome]:
        """Return how each step went. The oldest records only say how many steps were passed, which count as solved."""
        stored = self._preferences.lesson_outcomes.get(self._key, "")
        passed = self._preferences.lesson_steps.get(self._key, 0)
        outcomes = [Outcome.OPEN] * len(self._added)
        for place, step in enumerate(self._stored_order):
            if place < len(stored) and stored[place] in list(Outcome):
                outcomes[step] = Outcome(stored[place])
            elif place < passed and not self._added[step]:
                outcomes[step] = Outcome.SOLVED
        return outcomes

    @property
    def resume_at(self) -> int:
        """Return the step where the learner stopped or, after the last one, the first that is still unsolved."""
        outcomes = self.outcomes
        reached = max((step + 1 for step, outcome in enumerate(outcomes) if outcome is not Outcome.OPEN), default=0)
        unsolved = (step for step, outcome in enumerate(outcomes) if outcome is not Outcome.SOLVED)
        return reached if any(not added for added in self._added[reached:]) else next(unsolved, 0)

    @property
    def summary(self) -> str:
        """Return a few words for the list of lessons. One that was finished keeps its tick when steps are added."""
        outcomes, steps = self.outcomes, len(self._added)
        solved, shown = outcomes.count(Outcome.SOLVED), outcomes.count(Outcome.SHOWN)
        if shown:
            return _("({solved}/{steps} solved, {shown} shown)", solved=solved, steps=steps, shown=shown)
        if not solved:
            return ""
        if solved == steps:
            return "✓"
        if all(added or outcome is Outcome.SOLVED for added, outcome in zip(self._added, outcomes, strict=True)):
            return ngettext("✓ ({n} new step)", "✓ ({n} new steps)", steps - solved)
        return f"({solved}/{steps})"

    def record(self, step: int, outcome: Outcome) -> None:
        """Store how a step went. What was solved once stays solved."""
        outcomes = self.outcomes
        if outcomes[step] is not Outcome.SOLVED:
            outcomes[step] = outcome
        self._preferences.lesson_outcomes[self._key] = "".join(outcomes[each] for each in self._stored_order)
        self._preferences.store()
