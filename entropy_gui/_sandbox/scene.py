"""A scene: one named state of a lecture."""

from dataclasses import dataclass, field, replace

from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.unsaved import worth_keeping


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    sandbox: Sandbox
    view: View
    key: object = field(default_factory=object)  # stays the same when the scene is renamed or updated

    def is_changed_in(self, sandbox: Sandbox) -> bool:
        """Tell whether a copy of the scene holds work that the scene lacks.

        Looking around, revealing answers and stepping through the scene's own pruning do not count.
        """
        prepared = self.sandbox
        if self.view.decided is not None and sandbox.whole_tree.splits_like(prepared.whole_tree):
            prepared = replace(prepared, root=sandbox.root, unpruned=sandbox.unpruned)
        return worth_keeping(sandbox, prepared, in_file=True)


Scenes = tuple[Scene, ...]
