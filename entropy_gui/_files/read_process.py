"""Read a large or packed file in a process of its own.

The parsing libraries hold Python's lock for seconds, cannot be interrupted, and abort when memory runs out. In a child
they never stall the window, Cancel is immediate, their memory is all given back, and no file costs the open work.
The child is not multiprocessing's, which would run the script of whoever called this library once more.
"""

import math
import os
import pickle
import signal
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO

from entropy_gui._errors import UserError
from entropy_gui._files.content import read_bytes
from entropy_gui._files.signatures import GZIP, HEAD_BYTES, binary_format
from entropy_gui._i18n import _, language, set_language
from entropy_gui._sandbox.data.table import STANDARD_INPUT, Source, Table
from entropy_gui._scoring.progress import Progress

LARGE_BYTES = 4 * 2**20  # a smaller file is read sooner than a process starts
CHILD_FLAG = "--serve-reader"
_POLL_SECONDS = 0.05


def read_in_process(source: Source, progress: Progress) -> Table:
    """Read a table for the window, which a large file would stall if it were read in the same process."""
    return read_guarded(source, progress, large=LARGE_BYTES)


def read_guarded(source: Source, progress: Progress, preview_rows: int | None = None, large: float = math.inf) -> Table:
    """Read a table, in a child process if the file is packed or has `large` bytes.

    A packed file goes to a child however small it is, since its size says nothing of the memory that it needs.
    """
    path, in_child = Path(source.path), False
    with suppress(OSError, ValueError):  # the reader says what is wrong with the path
        if source.path != STANDARD_INPUT and path.is_file():
            with path.open("rb") as file:
                head = file.read(HEAD_BYTES)
            in_child = head.startswith(GZIP) or binary_format(head) is not None or path.stat().st_size >= large
    return (_read_in_child if in_child else _read_here)(source, progress, preview_rows)


def _read_here(source: Source, progress: Progress, preview_rows: int | None) -> Table:
    whole_file = preview_rows is None and source.path not in ("", STANDARD_INPUT)
    with ThreadPoolExecutor(1) as pool:  # a large file takes as long to fetch as polars does to load
        fetching = [pool.submit(read_bytes, source.path)] if whole_file else []
        from entropy_gui._files.reading import read_table  # brings in polars, which a plain start does not need

    # Popped, so that the reader can free the bytes once it has decoded them.
    return read_table(source, progress, preview_rows, (lambda: fetching.pop().result()) if whole_file else None)


def _read_in_child(source: Source, progress: Progress, preview_rows: int | None) -> Table:
    shares = [0.0]
    # A frozen build has no Python to start, only itself.
    command = [sys.executable, *([] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]), CHILD_FLAG]
    same_imports = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}  # a script may add a Path
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=same_imports) as child,
        ThreadPoolExecutor(1) as listener,
    ):
        assert child.stdin
        assert child.stdout
        try:
            with child.stdin:
                pickle.dump((source, preview_rows, language()), child.stdin)
            outcome = listener.submit(_listen, child.stdout, shares)
            while not wait([outcome], _POLL_SECONDS).done:
                progress(shares[-1])
            return outcome.result()
        finally:
            child.kill()


def _listen(pipe: IO[bytes], shares: list[float]) -> Table:
    try:
        while isinstance(message := pickle.load(pipe), float):
            shares[-1] = message
    except (EOFError, pickle.UnpicklingError) as error:
        raise UserError(
            _("Reading stopped short, most likely for lack of memory."), _("Save a sample of its rows and open that.")
        ) from error
    if isinstance(message, Table):
        return message
    raise message


def serve_if_child() -> None:
    """Read a file and exit, if this process was started to do that. A frozen build calls this before all else."""
    if sys.argv[1:] != [CHILD_FLAG]:
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the parent too, which ends the child
    # Not sys.stdout, which may be unbuffered and then writes only in part.
    with open(0, "rb") as requests, open(1, "wb") as answers:
        _serve(requests, answers)
    sys.exit()


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    def send(message: float | Table | Exception) -> None:
        pickle.dump(message, answers, protocol=5)  # from this protocol on, arrays are not copied
        answers.flush()

    source, preview_rows, code = pickle.load(requests)
    set_language(code)
    try:
        send(_read_here(source, lambda share: send(float(share)), preview_rows))
    except (UserError, MemoryError) as error:
        send(error)
    except Exception:
        send(RuntimeError(traceback.format_exc()))


if __name__ == "__main__":
    serve_if_child()
