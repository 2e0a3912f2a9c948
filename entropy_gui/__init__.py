"""Explore how data is split, in a desktop sandbox.

The public Python surface is what `__all__` names. Every module whose path has a leading underscore is private.
"""

import atexit
from collections.abc import Sequence
from typing import Any

from entropy_gui._errors import UserError
from entropy_gui._tuning import lasting_imports, spare_last_collection, use_one_blas_thread
from entropy_gui._version import __version__

__all__ = ["UserError", "__version__", "main", "report", "show"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `entropy-gui` command with these arguments (default: the process's) and return its exit status."""
    if is_own_process := argv is None:
        use_one_blas_thread()
        atexit.register(spare_last_collection)
    with lasting_imports(is_own_process):
        from entropy_gui._cli import run

    return run(argv)


def report(table: Any, target: Any = None, **options: Any) -> dict[str, Any]:
    """Return what `--report json` prints, as a dict. Qt is not imported.

    `table` is a path, or a pandas or polars frame, which is never changed. The options are the command line's, with
    `_` for `-`: `report(df, target="Churn", grow=3, min_leaf="5%", ignore=["id"])`. Bad input raises UserError.
    """
    from entropy_gui._library import report_on

    return report_on(table, {"target": target, **options})


def show(table: Any, target: Any = None, **options: Any) -> None:
    """Open the window on a table, and return when it is closed. The arguments and errors are those of `report`."""
    from entropy_gui._library import show_table

    show_table(table, {"target": target, **options})
