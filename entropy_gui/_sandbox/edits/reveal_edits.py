"""Revealing hidden answers a step at a time. Only the strip has steps; any other view is revealed at once."""

from dataclasses import replace

from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.state import Revealed, Sandbox, Stage


def is_partly_revealed(sandbox: Sandbox, stage: Stage) -> bool:
    return sandbox.hidden and sandbox.revealed > Revealed.NOTHING and stage is Stage.STRIP


def toggle_hiding(sandbox: Sandbox) -> Sandbox:
    return reveal(sandbox) if sandbox.hidden else replace(sandbox, hidden=True, revealed=Revealed.NOTHING)


def reveal_more(sandbox: Sandbox, stage: Stage) -> Sandbox:
    if stage is not Stage.STRIP or sandbox.revealed is Revealed.SCORE:
        return reveal(sandbox)
    return replace(sandbox, revealed=Revealed(sandbox.revealed + 1))


def reveal_less(sandbox: Sandbox, stage: Stage) -> Sandbox:
    last = sandbox.revealed - 1 if sandbox.hidden else Revealed.SCORE
    return replace(sandbox, hidden=True, revealed=Revealed(max(last, 0) if stage is Stage.STRIP else 0))
