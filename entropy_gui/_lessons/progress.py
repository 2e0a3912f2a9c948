"""How far a learner has got in a lesson, and which of its steps were solved or only shown."""

from enum import StrEnum

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _


class Outcome(StrEnum):
    """How a step went. It is stored as one character."""

    OPEN = "-"
    SHOWN = "o"
    SOLVED = "x"


class LessonProgress:
    def __init__(self, preferences: Preferences, key: str, steps: int) -> None:
        self._preferences, self._key, self._steps = preferences, key, steps

    @property
    def _reached(self) -> int:
        return max(self._preferences.lesson_steps.get(self._key, 0), 0)

    @property
    def outcomes(self) -> list[Outcome]:
        """Return how each step went. One that was passed, but has no outcome on record, counts as solved."""
        stored, by_letter = self._preferences.lesson_outcomes.get(self._key, ""), {o.value: o for o in Outcome}
        return [
            by_letter.get(stored[i : i + 1], Outcome.SOLVED if i < self._reached else Outcome.OPEN)
            for i in range(self._steps)
        ]

    @property
    def resume_at(self) -> int:
        """Return the step where the learner stopped or, after the last one, the first that is still unsolved."""
        unsolved = (i for i, outcome in enumerate(self.outcomes) if outcome is not Outcome.SOLVED)
        return self._reached if self._reached < self._steps else next(unsolved, 0)

    @property
    def summary(self) -> str:
        solved, shown = map(self.outcomes.count, (Outcome.SOLVED, Outcome.SHOWN))
        if shown:
            return _("({solved}/{steps} solved, {shown} shown)", solved=solved, steps=self._steps, shown=shown)
        if not solved:
            return ""
        return "✓" if solved == self._steps else f"({solved}/{self._steps})"

    def record(self, step: int, outcome: Outcome) -> None:
        """Store how a step went. What was solved once stays solved."""
        outcomes = self.outcomes
        if outcomes[step] is not Outcome.SOLVED:
            outcomes[step] = outcome
        self._preferences.lesson_outcomes[self._key] = "".join(outcomes)
        self._preferences.lesson_steps[self._key] = max(self._reached, step + 1)
        self._preferences.store()
