"""Build the tree of yes-or-no questions that finds an outcome soonest on average, by Huffman's method."""

import heapq
from collections.abc import Iterator, Sequence

from entropy_gui._frozen import Frozen


class Question(Frozen):
    """A node of the tree asks whether the outcome is among `yes.outcomes`. A leaf has one outcome."""

    outcomes: tuple[int, ...]
    yes: "Question | None" = None
    no: "Question | None" = None

    def leaves(self, depth: int = 0) -> Iterator[tuple[int, int]]:
        """Yield each outcome with the number of questions that find it, the side of "yes" first."""
        if self.yes and self.no:
            yield from self.yes.leaves(depth + 1)
            yield from self.no.leaves(depth + 1)
        else:
            yield self.outcomes[0], depth


def best_questions(chances: Sequence[float]) -> Question:
    """Join the two rarest groups of outcomes again and again. An outcome that cannot happen is left out.

    For (1/2, 1/4, 1/8, 1/8), the two eighths are joined, then that pair and the quarter, and then the half. They take
    1, 2, 3 and 3 questions.
    """
    # Among equals the later outcomes are joined first, so that the first outcome is asked about first.
    groups = [(chance, -outcome, Question((outcome,))) for outcome, chance in enumerate(chances) if chance > 0]
    heapq.heapify(groups)
    while len(groups) > 1:
        (rarest, order, first), (next_rarest, _order, second) = heapq.heappop(groups), heapq.heappop(groups)
        yes, no = sorted((second, first), key=lambda group: len(group.outcomes))  # the shorter question is asked
        heapq.heappush(groups, (rarest + next_rarest, order, Question(yes.outcomes + no.outcomes, yes, no)))
    return groups[0][2]
