"""Carry out `report` and `show`, which take the settings as keywords and a data frame in place of a file."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from entropy_gui._errors import UsageError
from entropy_gui._files.export.report import report_of
from entropy_gui._files.preferences import Preferences
from entropy_gui._files.request import Opened, set_up
from entropy_gui._files.settings import values
from entropy_gui._files.settings.declared import SETTINGS, Request
from entropy_gui._frozen import replace
from entropy_gui._i18n import LANGUAGES, _, language, set_language
from entropy_gui._options import Options, choose_language
from entropy_gui._sandbox.data.class_counts import with_class_counts_stacked
from entropy_gui._ui.qt_import import require_qt

_ONLY_FOR_MAIN = ("report", "export", "help", "version")
_NOT_SETTINGS = ("lang", "present")


def _column_names(given: object, names: Mapping[object, str]) -> list[object]:
    """Replace a frame's own labels by the names that its columns have in the table.

    A tuple is one label if the frame has that label, as under a MultiIndex. Otherwise it is a list of labels.
    """

    def name_of(label: object) -> str | None:
        with suppress(TypeError):  # a list or an array cannot be looked up
            return names.get(label)
        return None

    if name := name_of(given):
        return [name]
    return [name_of(label) or label for label in values.items_of(given)]


def _settings(keywords: Mapping[str, Any], column_names: Mapping[object, str]) -> dict[str, Any]:
    """Check the keywords, and convert their values. A keyword that is None counts as not given."""
    settings = {}
    for name, given in keywords.items():
        if name in _ONLY_FOR_MAIN:
            raise UsageError(_("“{option}” is for entropy_gui.main.", option=name))
        if given is None or name in _NOT_SETTINGS:
            continue
        if name not in SETTINGS:
            known = _(", ").join([*SETTINGS, *_NOT_SETTINGS])
            raise UsageError(_("There is no option “{name}”.", name=name), _("The options are: {names}", names=known))
        setting = SETTINGS[name]
        settings[name] = setting.value_of(_column_names(given, column_names) if setting.names_a_column else given, name)
    return settings


def _request(table: Any, keywords: Mapping[str, Any]) -> Request:
    if not isinstance(keywords.get("apply"), str | os.PathLike | None):
        from entropy_gui._files.reading.frames import read_frame  # brings in polars

        request = _request(table, {**keywords, "apply": None})
        return replace(request, table_to_apply=read_frame(keywords["apply"], needs_target=False))
    if isinstance(table, str | os.PathLike):
        return Request(**_settings(keywords, {})).with_file(os.fsdecode(table))
    from entropy_gui._files.reading.frames import column_labels, read_frame  # brings in polars

    read = read_frame(table)
    names = {label: column.name for label, column in zip(column_labels(table), read.columns, strict=True)}
    request = Request(**_settings(keywords, names))
    return replace(request, table=with_class_counts_stacked(read, request.wants_class_counts))


@contextmanager
def _opened(table: Any, keywords: Mapping[str, Any], for_window: bool = False) -> Iterator[tuple[Options, Opened]]:
    """Set up the sandbox in the language that was asked for, and restore the earlier language afterwards."""
    earlier, preferences, asked_for = language(), Preferences.load(), keywords.get("lang")
    try:
        choose_language(None if asked_for is None else values.one_of(LANGUAGES)(str(asked_for)), preferences)
        request = _request(table, keywords)
        opened = set_up(request, for_window=for_window)
        yield Options(request, None, None, bool(keywords.get("present")), preferences), opened
    finally:
        set_language(earlier)


def report_on(table: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    with _opened(table, keywords) as (options, opened):
        return report_of(options.request, opened)


def show_table(table: Any, keywords: Mapping[str, Any]) -> None:
    with _opened(table, keywords, for_window=True) as (options, opened):
        require_qt()
        from entropy_gui._ui.app import show  # brings in Qt

        show(options.request, options.preferences, options.present, opened)
