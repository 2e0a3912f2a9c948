"""A scene: one named state of a lecture."""

from dataclasses import dataclass, replace

from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.unsaved import worth_keeping


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    sandbox: Sandbox
    view: View

    def is_changed_in(self, sandbox: Sandbox) -> bool:
        """Looking around, revealing answers and stepping through the scene's own pruning are no change."""
        prepared = self.sandbox
        if self.view.decided is not None and sandbox.whole_tree.splits_like(prepared.whole_tree):
            prepared = replace(prepared, root=sandbox.root, unpruned=sandbox.unpruned)
        return worth_keeping(sandbox, prepared, in_file=True)


Scenes = tuple[Scene, ...]
