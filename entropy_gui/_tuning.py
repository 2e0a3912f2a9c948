"""Make every adjustment to Python and to the process in one place, each with its reason.

None of them changes a result. The process may belong to a script or a notebook, so those that would outlast the window
are made only when the program runs as a command.
"""

import builtins
import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_SWITCH_SECONDS = 0.0005
_NICENESS = 10
_LARGEST_REUSED_BLOCK = 31 * 2**20
_pauses: list[bool] = []  # for each pause that is under way, whether the collector was on when it began


@contextmanager
def collector_paused() -> Iterator[None]:
    """Stop Python from collecting garbage by itself. Pauses may overlap, and the last one to end turns it on again.

    Python collects on whichever thread happens to make an object, and a widget that is destroyed on a worker thread
    crashes Qt. While jobs run, the window's thread therefore calls `collect_young_garbage` on a timer.
    """
    _pauses.append(gc.isenabled())
    gc.disable()
    try:
        yield
    finally:
        if _pauses.pop():  # only the first pause can have found it on, and its entry is taken out last
            gc.enable()


def collect_young_garbage() -> None:
    """Free the garbage among recent objects, on this thread. Leaving out the old ones keeps it within a frame."""
    gc.collect(1)


@contextmanager
def lasting_imports(is_own_process: bool) -> Iterator[None]:
    """Spare the garbage collector the modules that are imported meanwhile, since they last as long as the process.

    Looking through them again and again would add a tenth to the launch. Another program's objects are left alone.
    """
    with collector_paused():
        yield
        if is_own_process:
            gc.freeze()


@contextmanager
def import_hook_removed(is_own_process: bool) -> Iterator[None]:
    """Take away the hook that PySide6 puts on `import` when it is loaded meanwhile.

    The hook serves `from __feature__ import …`, which only another program might use. It reads the source of every
    module that is imported, and so adds 50 ms to the launch and as much again to the first file.
    """
    before = builtins.__import__
    yield
    if is_own_process:
        builtins.__import__ = before


def spare_last_collection() -> None:
    """Keep Python from searching every object for garbage as the process ends, which would free it all anyway."""
    gc.freeze()


def use_one_blas_thread() -> None:
    """Keep NumPy's matrix library from starting threads. This must come before NumPy is imported.

    No product here is large enough to gain from them, and after each they spin for a while on the cores that the search
    needs. Call it only in the program's own process, since a script may well want them.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def collect_all_garbage() -> None:
    """Free a table that has been closed. Left to itself, Python may not look at such old objects for hours."""
    gc.collect()


@contextmanager
def quick_thread_switches() -> Iterator[None]:
    """Keep dragging smooth while a job runs.

    Each call into Qt lets another thread take Python's lock, by default for 5 ms, and one frame makes many such calls.
    """
    before = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(before)


def lower_thread_priority() -> None:
    """Let the window come first when all cores are busy. Only Linux applies `nice` to one thread and not to all."""
    if sys.platform == "linux":
        os.nice(_NICENESS)


@cache
def reuse_freed_memory() -> None:
    """Let glibc reuse the memory of arrays of a few megabytes, which long work makes and drops by the thousand.

    glibc asks the system for each large block afresh, at a third of a forest's time. But once it has seen a block of up
    to 32 MB freed, it reuses all smaller ones (see M_MMAP_THRESHOLD in mallopt(3)). So one is made and dropped, once.
    """
    bytes(_LARGEST_REUSED_BLOCK)


def return_freed_memory() -> None:
    """Hand freed memory back to the system. glibc would keep it, and the process would grow with each table opened."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))
