"""Gather what one file holds: a sandbox and a lecture's scenes. A table that several of them use is stored once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from entropy_gui._errors import UserError
from entropy_gui._files.saved.migrations import Json
from entropy_gui._files.saved.schema import ArrayReader, table_from, table_json
from entropy_gui._files.saved.states import state_from, state_json
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.scene import Scene, Scenes, SceneWords
from entropy_gui._sandbox.state import Sandbox, View

Arrays = dict[str, NDArray[Any]]


class Contents(NamedTuple):
    sandbox: Sandbox
    view: View
    scenes: Scenes = ()
    repairs: tuple[str, ...] = ()  # a sentence on each state that could not be read as it was saved


def _folder(number: int) -> str:
    """Return the folder of a table's arrays. Table 0 is the sandbox's own."""
    return f"tables/{number}/" if number else ""


def _is_same(one: tuple[Json, Arrays], other: tuple[Json, Arrays]) -> bool:
    """Return whether two tables have the same cells, as they do if a file or an example was opened twice."""
    return one[0] == other[0] and all(
        np.array_equal(array.view(np.uint8), other[1][name].view(np.uint8)) for name, array in one[1].items()
    )


def _scene_json(scene: Scene, table_number: int) -> Json:
    words = {"text": scene.words.text, "answer": scene.words.answer, "text_alone": scene.words.alone}
    about = {"name": scene.name, **words, "built_in": scene.built_in, "table": table_number}
    return about | state_json(scene.sandbox, scene.view)


def document_of(contents: Contents) -> tuple[Json, Arrays]:
    """Return the JSON document, and the arrays by the names under which they are stored."""
    stored: list[tuple[Json, Arrays]] = []
    numbers: dict[Table, int] = {}
    for table in dict.fromkeys([contents.sandbox.table, *(scene.sandbox.table for scene in contents.scenes)]):
        own = table_json(table)
        numbers[table] = next((i for i, other in enumerate(stored) if _is_same(own, other)), len(stored))
        if numbers[table] == len(stored):
            stored.append(own)
    scenes = [_scene_json(scene, numbers[scene.sandbox.table]) for scene in contents.scenes]
    first, *others = (about for about, _arrays in stored)
    return (
        state_json(contents.sandbox, contents.view) | {"table": first, "tables": others, "scenes": scenes},
        {_folder(i) + name: array for i, (_about, arrays) in enumerate(stored) for name, array in arrays.items()},
    )


def contents_from(saved: Json, array: ArrayReader) -> Contents:
    """Return what a document holds. A damaged table raises an error, and a bad state is repaired."""

    def table(number: int, about: Json) -> Table:
        return table_from(about, lambda member, dtype: array(_folder(number) + member, dtype))

    tables = {i: table(i, about) for i, about in enumerate([saved["table"], *saved.get("tables", ())])}
    own = state_from(saved, tables[0])
    scenes, repairs = [], []
    if own.repaired:
        repairs.append(_("These were not valid and have been repaired: {parts}.", parts=_(", ").join(own.repaired)))
    for scene in saved.get("scenes", ()):
        name = str(scene["name"])
        try:
            state = state_from(scene, tables[scene["table"]])
        except (UserError, KeyError):  # it has no table, or none that can be scored
            repairs.append(_("The scene “{name}” cannot be shown and has been left out.", name=name))
            continue
        words = SceneWords(str(scene.get("text", "")), str(scene.get("answer", "")), scene.get("text_alone") is True)
        scenes.append(Scene(name, state.sandbox, state.view, words, built_in=scene.get("built_in") is True))
        if state.repaired:
            message = N_("In the scene “{name}”, these were not valid and have been repaired: {parts}.")
            repairs.append(_(message, name=name, parts=_(", ").join(state.repaired)))
    return Contents(own.sandbox, own.view, tuple(scenes), tuple(repairs))
