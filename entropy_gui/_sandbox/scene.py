"""A scene: one named state of a lecture."""

from dataclasses import dataclass

from entropy_gui._sandbox.state import Sandbox, View


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    sandbox: Sandbox
    view: View


Scenes = tuple[Scene, ...]
