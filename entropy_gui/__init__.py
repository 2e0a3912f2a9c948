"""A desktop sandbox for splitting data.

The public Python surface is `main` and `__version__`. Every module whose path has a leading underscore is private.
"""

from collections.abc import Sequence

from entropy_gui._version import __version__

__all__ = ["__version__", "main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `entropy-gui` command with these arguments (default: the process's) and return its exit status."""
    from entropy_gui._cli import run

    return run(argv)
