"""Say how to load the table's file into a database or pandas, so that exported code meets its cells as written."""

import codecs
import shlex
from itertools import groupby

from entropy_gui._files.export.code.program import fits_in_comment, on_one_line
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
    """Return the name that the query expects of each column.

    A name keeps a line break only if SQLite can take it from the file's header, since its commands cannot spell one.
    """
    table, layout = data.table, data.table.layout
    written = [header or data.name_of(index) for index, header in enumerate(headers_of(data))]
    names = _distinct(table, written)
    if layout is None or _header_will_do(layout, _names_by_position(table, layout, names)):
        return names
    return _distinct(table, [on_one_line(name) for name in written])


def _distinct(table: Table, names: list[str]) -> list[str]:
    """Number the names that are alike. SQL may take no notice of letter case."""
    lowered = [name.lower() for name in names]
    return [
        name if lowered.count(name.lower()) == 1 else f"{name} #{column.position}"
        for name, column in zip(names, table.own_columns, strict=True)
    ]


def _header_fits(table: Table, layout: TextLayout) -> bool:
    """Tell whether the header's cells stand above their columns. R, for one, writes no name above its row names."""
    return len(layout.header) >= max(column.position for column in table.own_columns)


def rows_end_in_separator(table: Table) -> bool:
    """Tell whether the rows have more cells than the header has names, and nothing in those at the end."""
    layout = table.layout
    return layout is not None and _header_fits(table, layout) and layout.width > len(layout.header)


def _rows_follow_header(layout: TextLayout) -> bool:
    return bool(layout.header) and layout.records_before_rows == layout.records_before_header + 1


def _is_plain(layout: TextLayout) -> bool:
    """Tell whether the header is as wide as the rows, and the first row follows it at once."""
    return len(layout.header) == layout.width and _rows_follow_header(layout)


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
    file = table.name
    if file.lower().endswith((".gz", ".zip")):
        file = file.rpartition(".")[0].removesuffix(".csv") + ".csv"
        remarks.append(_("The file is packed. First unpack it as “{name}”.", name=file))
    if (encoding := codecs.lookup(layout.encoding).name) not in _UTF8:
        encoding = encoding.replace("_", "-").replace("16-", "16").replace("32-", "32")  # as iconv spells it
        remarks.append(_("The file is in the encoding {encoding}. First convert it to UTF-8:", encoding=encoding))
        remarks.append(f"    iconv -f {encoding} -t utf-8 < {shlex.quote(file)} > {shlex.quote(f'utf8-{file}')}")
        file = f"utf8-{file}"

    all_names = _names_by_position(table, layout, names)
    for database, commands in (("SQLite", _into_sqlite), ("DuckDB", _into_duckdb), ("PostgreSQL", _into_postgresql)):
        remarks += [f"{database}:", *(f"    {command}" for command in commands(file, layout, all_names))]
    return remarks


def _header_will_do(layout: TextLayout, names: list[str]) -> bool:
    """Tell whether the file's own header gives the names that the query expects."""
    return _is_plain(layout) and names == list(layout.header)


def _create_table(names: list[str]) -> str:
    return f"CREATE TABLE data ({', '.join(f'{_column_name(name)} TEXT' for name in names)});"


def _column_name(name: str) -> str:
    """Return a name as SQL on one line. Only PostgreSQL is ever given one that needs escapes."""
    if name == on_one_line(name):
        return identifier(name)
    escaped = (each if fits_in_comment(each) and each != "\\" else f"\\+{ord(each):06X}" for each in name)
    return "U&" + identifier("".join(escaped))


def _duckdb_text(text: str) -> str:
    """Return text as an expression on one line."""
    parts = []
    for fits, run in groupby(text, fits_in_comment):
        piece = "".join(run)
        parts += [literal(piece)] if fits else [f"chr({ord(each)})" for each in piece]
    return " || ".join(parts)


def _into_sqlite(file: str, layout: TextLayout, names: list[str]) -> list[str]:
    commands, skipped = [".mode csv"], layout.records_before_header
    if layout.separator != ",":
        commands.append(f".separator {_for_sqlite(layout.separator)}")
    if not _header_will_do(layout, names):
        commands.append(_create_table(names))
        skipped = layout.records_before_rows
    skip = f"--skip {skipped} " if skipped else ""
    commands.append(f".import {skip}{_for_sqlite(file)} data")
    spelled = [identifier(name) for name in names[1:] if name == on_one_line(name)]
    if layout.has_empty_lines and spelled:  # SQLite makes a row of each, with NULL after its first cell
        commands.append(f"DELETE FROM data WHERE {spelled[0]} IS NULL;")
    return commands


def _into_duckdb(file: str, layout: TextLayout, names: list[str]) -> list[str]:
    options = [literal(file), f"delim = {_as_literal(layout.separator)}", "quote = '\"'", "escape = '\"'"]
    if _header_will_do(layout, names) and all(name == name.strip() for name in names):  # DuckDB would trim them
        options += ["header = true", f"skip = {layout.records_before_header}"]
    else:
        options += [
            "header = false",
            f"skip = {layout.records_before_rows}",
            f"names = [{', '.join(map(_duckdb_text, names))}]",
        ]
    options += ["all_varchar = true", "null_padding = true", "parallel = false"]
    return [f"CREATE TABLE data AS FROM read_csv({', '.join(options)});"]


def _into_postgresql(file: str, layout: TextLayout, names: list[str]) -> list[str]:
    source, options = literal(file), ["FORMAT csv", "ENCODING 'UTF8'", f"DELIMITER {_as_literal(layout.separator)}"]
    rows = f"tail -n +{layout.first_line} < {shlex.quote(file)}"
    if layout.has_empty_lines:  # PostgreSQL refuses them
        source = "PROGRAM " + literal(f'{rows} | grep "[^[:space:]]"')
    elif layout.records_before_rows == 1:
        options.append("HEADER")
    elif layout.records_before_rows:
        source = "PROGRAM " + literal(rows)
    return [_create_table(names), f"\\copy data FROM {source} ({', '.join(options)})"]


def _as_literal(separator: str) -> str:
    return literal(separator) if separator.isprintable() else f"E'\\x{ord(separator):02x}'"


def _for_sqlite(text: str) -> str:
    """Return an argument for a command of the sqlite3 shell, which would run a file name that starts with a bar."""
    text = f"./{text}" if len(text) > 1 and text.startswith(("|", "-")) else text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(each if fits_in_comment(each) else _octal(each) for each in escaped) + '"'


def _octal(character: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in character.encode(errors="surrogateescape"))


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
    if _header_fits(table, layout) and _rows_follow_header(layout):
        if layout.records_before_header:
            arguments.append(f"skiprows={layout.records_before_header}")
        if rows_end_in_separator(table):
            arguments.append(f"usecols=range({len(layout.header)})")
    else:
        names = _names_by_position(table, layout, [data.name_of(index) for index in range(len(table.own_columns))])
        arguments += [f"skiprows={layout.records_before_rows}", f"names={names!r}"]
    # Without index_col=False, a separator at the end of each row would move every name one column to the right.
    return f"pd.read_csv({', '.join(arguments)}, index_col=False, dtype=str, keep_default_na=False)"
