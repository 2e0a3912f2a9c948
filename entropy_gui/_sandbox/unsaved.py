"""Decide whether work is worth asking about before it is thrown away."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.trees.tree import Cuts, Groups


def worth_keeping(present: Sandbox, kept: Sandbox | None, in_file: bool) -> bool:
    """Tell whether `present` holds work that `kept`, the state that was opened or last saved, lacks.

    Once the work has a file, every change counts. Until then a single cut, or any cuts on an example, are only play.
    """
    if (
        kept is None
        or (present.table, present.edits) != (kept.table, kept.edits)
        or not present.root.splits_like(kept.root)
        or not present.whole_tree.splits_like(kept.whole_tree)
    ):
        return True
    if in_file:
        looked_at = replace(present, feature=kept.feature, path=kept.path, selected=kept.selected)
        return looked_at.revealed_like(kept) != kept
    if present.table.built_in or present.table.scratch:
        return False
    new_drafts = [
        draft for path, node in present.root.walk() for draft in node.drafts if draft not in kept.root.at(path).drafts
    ]
    cuts = sum(len(draft.cuts) for draft in new_drafts if isinstance(draft, Cuts))
    return cuts > 1 or any(_arranged(draft) for draft in new_drafts if isinstance(draft, Groups))


def _arranged(draft: Groups) -> bool:
    return draft.groups != tuple(sorted((code,) for group in draft.groups for code in group))
