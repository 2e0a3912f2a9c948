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


def weighted_sum(analysis: Analysis, most_blocks: int) -> WorkingStep:
    """Return the step that weights the blocks' impurities by their sizes."""
    return [step for step in working(analysis, most_blocks) if step.caption == _(analysis.score.weighted)][-1]


def last_step_text(analysis: Analysis) -> str:
    """Write out in one line the step that ends in the score."""
    step = working(analysis, most_blocks=3)[-1]
    return f"{step.formula} = {step.result}"
