"""Reading a large file in a process of its own.

The parsing libraries hold Python's lock for seconds and cannot be interrupted. Apart, they never stall the window,
Cancel is immediate, their memory is all given back, and running out of it costs no open work.
"""

import os
import pickle
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import IO

from entropy_gui._errors import UserError
from entropy_gui._files.opening import table_from
from entropy_gui._i18n import _, language, set_language
from entropy_gui._sandbox.data.table import Source, Table
from entropy_gui._scoring.progress import Progress

LARGE_BYTES = 4 * 2**20  # a smaller file is read sooner than a process starts
_POLL_SECONDS = 0.05


def read_in_process(source: Source, progress: Progress) -> Table:
    if not (os.path.isfile(source.path) and Path(source.path).stat().st_size >= LARGE_BYTES):  # noqa: PTH113  (never raises)
        return table_from(source, progress)
    shares = [0.0]
    command = [sys.executable, "-P", "-m", __name__]
    same_imports = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=same_imports) as child,
        ThreadPoolExecutor(1) as listener,
    ):
        assert child.stdin
        assert child.stdout
        try:
            with child.stdin:
                pickle.dump((source, language()), child.stdin)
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


def _serve(pipe: IO[bytes]) -> None:
    def send(message: float | Table | Exception) -> None:
        pickle.dump(message, pipe, protocol=5)  # from this protocol on, arrays are not copied
        pipe.flush()

    source, code = pickle.load(sys.stdin.buffer)
    set_language(code)
    try:
        send(table_from(source, lambda share: send(float(share))))
    except (UserError, MemoryError) as error:
        send(error)
    except Exception:
        send(RuntimeError(traceback.format_exc()))


if __name__ == "__main__":
    with os.fdopen(sys.stdout.fileno(), "wb") as buffered:  # sys.stdout may be unbuffered, and then writes only in part
        _serve(buffered)
