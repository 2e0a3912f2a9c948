"""Where chance ends, and the pairs, as results that follow the session. Both come after the ranking."""

from collections.abc import Mapping

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import Chance, chance_of, has_chance
from entropy_gui._sandbox.analysis.pairs import Pairs, has_pairs, pairs_of
from entropy_gui._ui.session.derived import INSTANT_CELLS, Derived
from entropy_gui._ui.session.results import same_ranking
from entropy_gui._ui.session.session import Session


def derived_chance(session: Session) -> Derived[Mapping[int, Chance]]:
    def cells(analysis: Analysis) -> int:
        return 0 if has_chance(analysis.sandbox) else INSTANT_CELLS + 1

    return Derived(
        session,
        "chance",
        lambda analysis, progress: chance_of(analysis.sandbox, progress),
        same_ranking,
        cells,
        session.ranking,
    )


def derived_pairs(session: Session) -> Derived[Pairs]:
    def cells(analysis: Analysis) -> int:
        return 0 if has_pairs(analysis.sandbox) else INSTANT_CELLS + 1

    return Derived(
        session,
        "pairs",
        lambda analysis, progress: pairs_of(analysis.sandbox, progress),
        same_ranking,
        cells,
        session.part(derived_chance),
    )
