"""Run practice: choose the next problem, keep the score, and bring back what was missed."""

from entropy_gui._files.preferences import Preferences
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import N_, _
from entropy_gui._lessons.problems import KINDS, problem
from entropy_gui._lessons.steps import Control, LessonStep

EVERY_TOPIC, MISSED = "all", "missed"
_PROBLEMS_SET = "practice"  # the key, among the lessons' progress, of how many problems have been set
_CONTROLS = frozenset({Control.WORKING, Control.FEATURES, Control.TABLE})  # no button that finds the answer
_BETWEEN = 2  # other problems come before one that was missed returns


class Topic(Frozen):
    title: str
    kinds: tuple[str, ...]


TOPICS = {
    EVERY_TOPIC: Topic(N_("Every topic"), tuple(KINDS)),
    "gain": Topic(N_("Entropy and gain"), ("entropy", "gain", "cut")),
    "features": Topic(N_("Choosing a feature"), ("feature", "ratio")),
    "gini": Topic(N_("Gini and CART"), ("gini",)),
    "pruning": Topic(N_("Overfitting and pruning"), ("accuracy", "pruning")),
    "blanks": Topic(N_("Blanks in the table"), ("blanks",)),
    "numbers": Topic(N_("Numbers as outcomes"), ("error",)),
    "chance": Topic(N_("Could it be chance?"), ("chance",)),
    MISSED: Topic(N_("What I missed"), tuple(KINDS)),
}


def _kind(key: str) -> str:
    """Return the kind of a problem, whose key is its kind and its seed, as in gain:12."""
    kind, _colon, seed = key.partition(":")
    return kind if seed.isdecimal() else ""


def missed(preferences: Preferences, topic: str = MISSED) -> list[str]:
    return [key for key in preferences.practice_missed if _kind(key) in TOPICS[topic].kinds]


def score(preferences: Preferences, topic: str) -> tuple[int, int]:
    """Return how many of the topic's problems were right at the first try, and how many were tried."""
    right, tried = (
        sum(counts.get(kind, 0) for kind in TOPICS[topic].kinds)
        for counts in (preferences.practice_right, preferences.practice_tried)
    )
    return right, tried


def clear_score(preferences: Preferences) -> None:
    preferences.practice_right, preferences.practice_tried, preferences.practice_missed = {}, {}, []
    preferences.store()


class Practice:
    """Keep track of one run of practice. Its problems are counted from 0, in the order in which it meets them."""

    def __init__(self, preferences: Preferences, topic: str = EVERY_TOPIC) -> None:
        self._preferences, self.topic = preferences, topic
        self._met: list[str] = []
        self._returned: set[int] = set()
        self._scored: set[int] = set()
        self._new = 0

    def _due(self) -> str | None:
        waiting = missed(self._preferences, self.topic)
        if self.topic == MISSED:
            return next((key for key in waiting if key not in self._met), None)
        if not self._met or len(self._met) - 1 in self._returned:  # so that new problems keep coming
            return None
        return next((key for key in waiting if key not in self._met[-_BETWEEN:]), None)

    def _new_key(self) -> str:
        kinds, seed = TOPICS[self.topic].kinds, max(self._preferences.lesson_steps.get(_PROBLEMS_SET, 0), 0)
        self._preferences.lesson_steps[_PROBLEMS_SET] = seed + 1
        first = sum(self._preferences.practice_tried.get(kind, 0) for kind in kinds) if not self._met else 0
        self._new += first + 1  # a short run takes up the round of kinds where the last one left it
        return f"{kinds[(self._new - 1) % len(kinds)]}:{seed}"

    def has(self, number: int) -> bool:
        """Return whether there is such a problem. Only a run of the missed problems comes to an end."""
        return self.topic != MISSED or number < len(self._met) or self._due() is not None

    def step(self, number: int) -> LessonStep:
        if number == len(self._met):
            if due := self._due():
                self._returned.add(number)
            self._met.append(due or self._new_key())
        kind, seed = self._met[number].split(":")
        return replace(problem(kind, int(seed)), controls=_CONTROLS)

    def record(self, number: int, right: bool) -> None:
        """Add a problem to the score. Only the first try counts."""
        if number in self._scored:
            return
        self._scored.add(number)
        preferences, key = self._preferences, self._met[number]
        kind = _kind(key)
        preferences.practice_tried[kind] = preferences.practice_tried.get(kind, 0) + 1
        preferences.practice_missed = [other for other in preferences.practice_missed if other != key]
        if right:
            preferences.practice_right[kind] = preferences.practice_right.get(kind, 0) + 1
        else:
            preferences.practice_missed.append(key)
        preferences.store()

    def standing(self, number: int) -> str:
        right, tried = score(self._preferences, self.topic)
        waiting = len(missed(self._preferences, self.topic))
        parts = [
            _("You missed this one before") if number in self._returned else "",
            _("{right} of {tried} right at the first try", right=right, tried=tried) if tried else "",
            _("{n} to try again", n=waiting) if waiting else "",
        ]
        return " · ".join(filter(None, parts))
