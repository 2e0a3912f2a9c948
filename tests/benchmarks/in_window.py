"""The real window at 1920×1080: dragging, switching features, stalls, and memory over repeated loads."""

import itertools
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from entropy_gui._files.preferences import Preferences
from entropy_gui._files.settings.declared import Request
from entropy_gui._home import home
from entropy_gui._sandbox.analysis.tree_size import cross_validation
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import cut_edits
from entropy_gui._sandbox.edits.setting_edits import hold_out, set_score
from entropy_gui._sandbox.edits.tree_edits import prune
from entropy_gui._sandbox.state import Holdout, Stage
from entropy_gui._tuning import quick_thread_switches
from entropy_gui._ui.app import open_window
from entropy_gui._ui.application import windowed_application
from entropy_gui._ui.views.tree.commands.growing import grow
from tests.benchmarks.tables import SHAPES

WATCHED_SECONDS = 60
CHART_MODULE = "entropy_gui._ui.parts.chart_plot"  # loaded once, by whichever gesture first shows a chart


def painted_after(action):
    """Milliseconds until the action's events, painting and flushing are done."""
    start = time.perf_counter()
    action()
    for _round in range(2):
        APP.processEvents()
    return (time.perf_counter() - start) * 1000


def drag_steps(window):
    strip, handle, left = window.canvas(), window.windowHandle(), Qt.MouseButton.LeftButton
    figure, before = strip.figure, window.session.analysis.cuts
    plot = figure.frame.plot

    def at(x):
        return strip.viewport().mapTo(window, QPoint(int(x), int(figure.frame.room.center().y())))

    QTest.mousePress(handle, left, pos=at(figure.cut_xs[0]))
    times = []
    for x in np.tile(np.linspace(plot.left() + 30, plot.right() - 30, 100), 3):
        times.append(painted_after(lambda x=x: QTest.mouseMove(handle, at(x))))
    QTest.mouseRelease(handle, left, pos=at(x))
    assert window.session.analysis.cuts != before
    return np.median(times), np.percentile(times, 95)


def longest_stall(window, action):
    """The longest gap between the ticks of a 1 ms timer, from the action until all its work is painted."""
    ticks, loop, timer = [time.perf_counter()], QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    idle_ticks = itertools.count()

    def tick():
        ticks.append(time.perf_counter())
        jobs = window.session.jobs
        if ticks[-1] - ticks[0] > WATCHED_SECONDS and list(jobs.running) == [cross_validation.name]:
            jobs.cancel(cross_validation.name)  # on ten million rows it goes on for minutes
        if jobs.idle and next(idle_ticks) > 30:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return f"{np.diff(ticks).max() * 1000:.0f} ms (of {ticks[-1] - ticks[0]:.1f} s)"


def shown_after(window, feature):
    def switch():
        window.session.navigate(cut_edits.show_feature, feature)
        while window.session.sandbox.feature != feature:
            APP.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    return painted_after(switch)


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 // 10**6


def measure(path: Path, reloads: int):
    shape = SHAPES[path.stem]
    request = Request(Source(str(path)), **shape.options)
    window = open_window(Request(), Preferences())
    session, errors = window.session, []
    session.errors.reported.connect(lambda error, _offers: errors.append(error))
    window.resize(1920, 1080)
    longest_stall(window, lambda: None)
    small = drag_steps(window)
    print(f"  stall in the first chart: {longest_stall(window, lambda: import_module(CHART_MODULE))}")
    print(f"  stall in loading: {longest_stall(window, lambda: window.documents.open_request(request))}")
    large = drag_steps(window)
    beside = f"ten marks {small[0]:.1f} and {small[1]:.1f} ms; {large[0] / small[0]:.2f}×"
    print(f"  drag step: median {large[0]:.1f} ms, 95% {large[1]:.1f} ms; {beside}")
    order, steps = session.listed_features(), []
    for feature in order[1:6]:
        longest_stall(window, lambda: None)
        steps.append(painted_after(lambda feature=feature: session.navigate(cut_edits.show_feature, feature)))
        assert session.sandbox.feature == feature
    print(f"  switch to the next feature: median {np.median(steps):.0f} ms, longest {max(steps):.0f} ms")
    longest_stall(window, lambda: None)
    others = []
    for feature in order[:5:-1]:
        longest_stall(window, lambda: None)
        others.append(shown_after(window, feature))
    print(f"  switch to each of the others: median {np.median(others):.0f} ms, longest {max(others):.0f} ms")
    session.analysis.node_data.forget_profiles(but=session.sandbox.feature)
    print(f"  switch to one that is not yet sorted: {shown_after(window, order[1]):.0f} ms")
    longest_stall(window, lambda: None)
    print(f"  memory: {resident_megabytes()} MB")
    session.document.path = home() / f"{path.stem}.entropy"
    for name, action in {
        "switching": lambda: session.navigate(cut_edits.show_feature, order[len(order) * 2 // 3]),
        "ranking by another score": lambda: session.edit_setting(set_score, "gini" if shape.classes else "variance"),
        "sorting": lambda: session.set_view(sort_column=1),
        "growing": lambda: grow(session, shape.depth),
        "entering a node": lambda: session.enter_node((0, 1)),
        "saving": window.documents.save,
        "holding rows out": lambda: session.edit_setting(hold_out, Holdout(0.3)),
    }.items():
        print(f"  stall in {name}: {longest_stall(window, action)}")
    session.edit(prune, ())
    session.set_view(stage=Stage.STRIP)
    memory = []
    for _load in range(reloads):
        session.document.kept = session.sandbox
        longest_stall(window, lambda: window.documents.open_request(request))
        memory.append(resident_megabytes())
    if memory:
        print(f"  memory after each further load: {memory} MB")
    assert not errors, errors
    session.jobs.stop()


APP = windowed_application()
TUNING = ExitStack()  # stays open until the benchmark ends
TUNING.enter_context(quick_thread_switches())
