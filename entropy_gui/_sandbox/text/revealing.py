"""Decide how much of the working shows while hidden answers are revealed a step at a time."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import Revealed
from entropy_gui._sandbox.text.working import WorkingStep, working


def revealed_count(analysis: Analysis, steps: list[WorkingStep]) -> int:
    """Count the steps, from the first, whose answers are shown."""
    sandbox = analysis.sandbox
    if sandbox.shows(Revealed.SCORE):
        return len(steps)
    if sandbox.shows(Revealed.WEIGHTED_SUM):
        return max(i for i, step in enumerate(steps) if step.caption == _(analysis.score.weighted)) + 1
    return 1 + sum(step.block is not None for step in steps) if sandbox.shows(Revealed.BLOCKS) else 0


def last_revealed(analysis: Analysis) -> str:
    """Describe in one line the step that has just been revealed."""
    if not analysis.sandbox.shows(Revealed.WEIGHTED_SUM):
        return _("Each block has its figure. Page Down weighs them by size.")
    steps = working(analysis, most_blocks=3)
    step = steps[revealed_count(analysis, steps) - 1]
    return f"{step.formula} = {step.result}" if step.final else f"{step.caption}: {step.formula} = {step.result}"
