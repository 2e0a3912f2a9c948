"""The Columns view at 1920×1080: how soon after the ranking it is complete, and how quickly it answers."""

import threading
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEventLoop

from entropy_gui._files.preferences import Preferences
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.analysis import node_data
from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.column_facts import column_facts_of
from entropy_gui._ui.app import open_window
from entropy_gui._ui.views.columns.lines import Cell
from tests.benchmarks.in_window import APP, longest_stall, painted_after
from tests.benchmarks.tables import SHAPES


def measure(path: Path):
    window, rank, ranked_at = open_window(Request(), Preferences()), node_data.rank_features, []
    session, errors = window.session, []
    session.errors.reported.connect(lambda error, _offers: errors.append(error))
    window.resize(1920, 1080)
    longest_stall(window, APP.processEvents)

    interface_clock = time.pthread_getcpuclockid(threading.get_ident())

    def timed_ranking(*arguments, **options):
        ranking = rank(*arguments, **options)
        ranked_at.append((time.perf_counter(), time.process_time(), time.clock_gettime(interface_clock)))
        return ranking

    def after_ranking(*results):
        while session.view.stage is not Stage.COLUMNS or any(session.result(each) is None for each in results):
            assert not errors, errors
            APP.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.repaint()
        wall, cpu, interface = np.subtract((time.perf_counter(), time.process_time(), time.thread_time()), ranked_at[0])
        return f"{wall:.2f} s (CPU {cpu:.2f} s, of which {interface:.2f} s on the interface thread)"

    with patch.object(node_data, "rank_features", timed_ranking):
        window.documents.open_request(Request(Source(str(path)), content="columns", **SHAPES[path.stem].options))
        print(f"  Columns is complete {after_ranking(explains_of, column_facts_of)} after the ranking")
        print(f"  and has its verdicts on chance after {after_ranking(chance_of)}")
    longest_stall(window, APP.processEvents)

    view = window.canvas()
    bar = view.list.verticalScrollBar()
    sorts = [painted_after(lambda cell=cell: view.search.sort(cell)) for cell in Cell]
    letters = [painted_after(lambda text=text: view.search.find(text)) for text in ("x", "x1", "x12", "x1", "x", "")]
    pages = [painted_after(lambda place=place: bar.setValue(int(place))) for place in np.linspace(bar.maximum(), 0, 20)]
    print(f"  longest sort {max(sorts):.0f} ms, letter of a search {max(letters):.0f} ms, scroll {max(pages):.0f} ms")
    session.jobs.stop()
