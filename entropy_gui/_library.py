"""`report` and `show`: the command line's options as keywords, and a data frame in place of a file."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from entropy_gui._errors import UsageError
from entropy_gui._files.request import Opened, set_up
from entropy_gui._i18n import _, language, set_language
from entropy_gui._options import Options, parse
from entropy_gui._ui.qt_import import require_qt

_NOT_OFFERED = ("report", "export", "help", "version")


def _arguments(keywords: Mapping[str, Any]) -> Iterator[str]:
    for name, value in keywords.items():
        option, several = f"--{name.replace('_', '-')}", isinstance(value, list | tuple | set)
        if name in _NOT_OFFERED:
            raise UsageError(_("“{option}” is for entropy_gui.main.", option=name))
        if name in ("binary", "pairs", "present"):
            yield from [option] * bool(value)
        elif name == "cuts" and several:
            yield f"{option}={','.join(map(str, value))}"
        elif value is not None:
            yield from (f"{option}={each}" for each in (value if several else [value]))


@contextmanager
def _opened(table: Any, keywords: Mapping[str, Any]) -> Iterator[tuple[Options, Opened]]:
    spoken = language()
    try:
        is_path = isinstance(table, str | os.PathLike)
        options = parse([*_arguments(keywords), *(["--", os.fsdecode(table)] if is_path else [])])
        if not is_path:
            from entropy_gui._files.reading.frames import read_frame  # brings in polars

            options = replace(options, request=replace(options.request, table=read_frame(table)))
        yield options, set_up(options.request)
    finally:
        set_language(spoken)


def report_on(table: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    from entropy_gui._files.export.report import report_of

    with _opened(table, keywords) as (options, opened):
        return report_of(options.request, opened)


def show_table(table: Any, keywords: Mapping[str, Any]) -> None:
    with _opened(table, keywords) as (options, opened):
        require_qt()
        from entropy_gui._ui.app import show

        show(options.request, options.preferences, options.present, opened)
