"""Declare the arrow keys, which each canvas reads in its own way."""

from collections.abc import Callable

from entropy_gui._i18n import _
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.widgets.actions import Command


def arrow_commands(canvas: Callable[[], Canvas]) -> dict[str, Command]:
    def sideways(direction: int, far: bool) -> Callable[[], None]:
        return lambda: canvas().step_sideways(direction, far)

    return {
        "left": Command(_("Previous gap, block or node"), sideways(-1, False), ("Left",)),
        "right": Command(_("Next gap, block or node"), sideways(1, False), ("Right",)),
        "far_left": Command(_("Previous boundary; move block"), sideways(-1, True), ("Shift+Left",)),
        "far_right": Command(_("Next boundary; move block"), sideways(1, True), ("Shift+Right",)),
        "up": Command(_("Previous feature; bar up"), lambda: canvas().step_upright(1), ("Up",)),
        "down": Command(_("Next feature; bar down"), lambda: canvas().step_upright(-1), ("Down",)),
    }
