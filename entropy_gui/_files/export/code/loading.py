"""How to load the table's file into a database or into pandas, so that exported code meets its cells as written."""

import codecs
import shlex

from entropy_gui._files.export.code.sql_cells import identifier, literal
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.table import Table, TextLayout

_UTF8 = ("ascii", "utf-8", "utf-8-sig")


def headers_of(data: Dataset) -> list[str | None]:
    """Return each column's name as its file writes it, or None where that name is empty or repeated."""
    table = data.table
    if table.layout is None:
        headers = [data.name_of(index) for index in range(len(table.own_columns))]
    else:
        written = dict(enumerate(table.layout.header, 1)) if _header_fits(table, table.layout) else {}
        headers = [written.get(column.position, "") for column in table.own_columns]
    return [header if header.strip() and headers.count(header) == 1 else None for header in headers]


def sql_names(data: Dataset) -> list[str]:
    """Return the name that the query expects of each column. SQL may take no notice of letter case."""
    names = [header or data.name_of(index) for index, header in enumerate(headers_of(data))]
    lowered = [name.lower() for name in names]
    return [
        name if lowered.count(name.lower()) == 1 else f"{name} #{column.position}"
        for name, column in zip(names, data.table.own_columns, strict=True)
    ]


def _header_fits(table: Table, layout: TextLayout) -> bool:
    """Tell whether the header's cells stand above their columns. R, for one, writes no name above its row names."""
    return len(layout.header) >= max(column.position for column in table.own_columns)


def rows_end_in_separator(table: Table) -> bool:
    """Tell whether the rows have more cells than the header has names, and nothing in those at the end."""
    layout = table.layout
    return layout is not None and _header_fits(table, layout) and layout.width > len(layout.header)


def _is_plain(layout: TextLayout) -> bool:
    """Tell whether the header is as wide as the rows, and the first row follows it at once."""
    return len(layout.header) == layout.width and layout.first_line == layout.header_line + 1


def _names_by_position(table: Table, layout: TextLayout, names: list[str]) -> list[str]:
    known = {column.position: name for column, name in zip(table.own_columns, names, strict=True)}
    return [known.get(position, f"unused {position}") for position in range(1, layout.width + 1)]


def sql_loading(table: Table, names: list[str], features: list[int]) -> list[str]:
    """Return the remarks that say how to make the table “data” in each database."""
    layout = table.layout
    if layout is None:
        return [
            _("It runs in SQLite, DuckDB and PostgreSQL, on a table “data” with the columns that the window shows.")
        ]
    remarks = [_("It runs in SQLite, DuckDB and PostgreSQL, once the file is loaded as the table “data”.")]
    remarks += [
        _("Column {n} has no name of its own in the file: call it “{name}”.", n=position, name=names[feature])
        for feature in features
        if names[feature] not in layout.header[(position := table.own_columns[feature].position) - 1 : position]
    ]
    file, separator, skipped = table.name, layout.separator, layout.first_line - 1
    if codecs.lookup(layout.encoding).name not in _UTF8:
        file = f"utf8-{table.name}"
        encoding = codecs.lookup(layout.encoding).name.replace("_", "-").replace("16-", "16").replace("32-", "32")
        remarks.append(_("The file is in the encoding {encoding}. First convert it to UTF-8:", encoding=encoding))
        remarks.append(f"    iconv -f {encoding} -t utf-8 < {shlex.quote(table.name)} > {shlex.quote(file)}")

    all_names = _names_by_position(table, layout, names)
    create = f"    CREATE TABLE data ({', '.join(f'{identifier(name)} TEXT' for name in all_names)});"
    uses_header = _is_plain(layout) and all_names == list(layout.header)

    remarks += ["SQLite:", "    .mode csv"]
    if separator != ",":
        remarks.append(f"    .separator {_for_sqlite(separator)}")
    if not uses_header:
        remarks.append(create)
    sqlite_skips = layout.header_line - 1 if uses_header else skipped
    skip = f"--skip {sqlite_skips} " if sqlite_skips else ""
    remarks.append(f"    .import {skip}{_for_sqlite(file)} data")

    options = [literal(file), f"delim = {_as_literal(separator)}", "quote = '\"'", "all_varchar = true"]
    if uses_header and all(name == name.strip() for name in all_names):  # DuckDB would trim the names
        options += ["header = true", f"skip = {layout.header_line - 1}"]
    else:
        options += ["header = false", f"skip = {skipped}", f"names = [{', '.join(map(literal, all_names))}]"]
    options.append("null_padding = true")
    remarks += ["DuckDB:", f"    CREATE TABLE data AS FROM read_csv({', '.join(options)});"]

    source = literal(file)
    if skipped > 1:
        source = "PROGRAM " + literal(f"tail -n +{skipped + 1} < {shlex.quote(file)}")
    header = ", HEADER" if skipped == 1 else ""
    copy = f"    \\copy data FROM {source} (FORMAT csv, ENCODING 'UTF8', DELIMITER {_as_literal(separator)}{header})"
    return [*remarks, "PostgreSQL:", create, copy]


def _as_literal(separator: str) -> str:
    return literal(separator) if separator.isprintable() else f"E'\\x{ord(separator):02x}'"


def _for_sqlite(text: str) -> str:
    """Return an argument for a command of the sqlite3 shell, which would run a file name that starts with a bar."""
    text = f"./{text}" if len(text) > 1 and text.startswith(("|", "-")) else text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(each if each.isprintable() else f"\\{ord(each):03o}" for each in escaped) + '"'


def pandas_loading(data: Dataset) -> str | None:
    """Return the call that reads the table's file with its cells as text, or None if no simple call can."""
    table, layout = data.table, data.table.layout
    if layout is None:
        return None
    arguments = [repr(table.name)]
    if layout.separator != ",":
        arguments.append(f"sep={layout.separator!r}")
    if codecs.lookup(layout.encoding).name not in _UTF8:
        arguments.append(f"encoding={layout.encoding!r}")
    if _header_fits(table, layout) and layout.first_line == layout.header_line + 1:
        if layout.header_line > 1:
            arguments.append(f"skiprows={layout.header_line - 1}")
        if rows_end_in_separator(table):
            arguments.append(f"usecols=range({len(layout.header)})")
    else:
        names = _names_by_position(table, layout, [data.name_of(index) for index in range(len(table.own_columns))])
        arguments += [f"skiprows={layout.first_line - 1}", f"names={names!r}"]
    # Without index_col=False, a separator at the end of each row would move every name one column to the right.
    return f"pd.read_csv({', '.join(arguments)}, index_col=False, dtype=str, keep_default_na=False)"
