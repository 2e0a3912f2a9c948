"""Revealing hidden answers a step at a time. Only a strip with a cut has steps; all else is revealed at once."""

from dataclasses import replace

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.state import Revealed, Sandbox, Stage


def is_divided(analysis: Analysis) -> bool:
    """Tell whether the strip has more than one block. If not, its impurity is the only answer there is to reveal."""
    return len(analysis.scored.parts) > 1


def _has_steps(sandbox: Sandbox, stage: Stage) -> bool:
    return stage is Stage.STRIP and is_divided(Analysis(sandbox))


def is_partly_revealed(sandbox: Sandbox, stage: Stage) -> bool:
    return sandbox.hidden and sandbox.revealed > Revealed.NOTHING and stage is Stage.STRIP


def toggle_hiding(sandbox: Sandbox) -> Sandbox:
    return reveal(sandbox) if sandbox.hidden else replace(sandbox, hidden=True, revealed=Revealed.NOTHING)


def reveal_more(sandbox: Sandbox, stage: Stage) -> Sandbox:
    if not _has_steps(sandbox, stage) or sandbox.revealed is Revealed.SCORE:
        return reveal(sandbox)
    return replace(sandbox, revealed=Revealed(sandbox.revealed + 1))


def reveal_less(sandbox: Sandbox, stage: Stage) -> Sandbox:
    last = sandbox.revealed - 1 if sandbox.hidden else Revealed.SCORE
    return replace(sandbox, hidden=True, revealed=Revealed(max(last, 0) if _has_steps(sandbox, stage) else 0))
