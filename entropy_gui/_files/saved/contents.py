"""All that one file holds: a sandbox and the scenes of a lecture. A table that several of them use is stored once."""

from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from entropy_gui._files.saved.migrations import Json
from entropy_gui._files.saved.schema import ArrayReader, sandbox_from, sandbox_json, table_from, table_json
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._sandbox.state import Sandbox, View

Arrays = dict[str, NDArray[Any]]


class Contents(NamedTuple):
    sandbox: Sandbox
    view: View
    scenes: Scenes = ()


def _folder(number: int) -> str:
    """Table 0 is the sandbox's own."""
    return f"tables/{number}/" if number else ""


def _is_same(one: tuple[Json, Arrays], other: tuple[Json, Arrays]) -> bool:
    """A file or an example that is opened twice gives two tables with the same cells."""
    return one[0] == other[0] and all(
        np.array_equal(array.view(np.uint8), other[1][name].view(np.uint8)) for name, array in one[1].items()
    )


def document_of(contents: Contents) -> tuple[Json, Arrays]:
    stored: list[tuple[Json, Arrays]] = []
    numbers: dict[Table, int] = {}
    for table in dict.fromkeys([contents.sandbox.table, *(scene.sandbox.table for scene in contents.scenes)]):
        own = table_json(table)
        numbers[table] = next((i for i, other in enumerate(stored) if _is_same(own, other)), len(stored))
        if numbers[table] == len(stored):
            stored.append(own)
    scenes = [
        {"name": scene.name, "table": numbers[scene.sandbox.table], **sandbox_json(scene.sandbox, scene.view)}
        for scene in contents.scenes
    ]
    first, *others = (about for about, _arrays in stored)
    return (
        sandbox_json(contents.sandbox, contents.view) | {"table": first, "tables": others, "scenes": scenes},
        {_folder(i) + name: array for i, (_about, arrays) in enumerate(stored) for name, array in arrays.items()},
    )


def contents_from(saved: Json, array: ArrayReader) -> Contents:
    def table(number: int, about: Json) -> Table:
        return table_from(about, lambda member, dtype: array(_folder(number) + member, dtype))

    tables = {i: table(i, about) for i, about in enumerate([saved["table"], *saved.get("tables", ())])}
    scenes = tuple(
        Scene(msgspec.convert(scene["name"], str), *sandbox_from(scene, tables[scene["table"]]))
        for scene in saved.get("scenes", ())
    )
    return Contents(*sandbox_from(saved, tables[0]), scenes)
