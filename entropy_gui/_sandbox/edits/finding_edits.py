"""Act on a leak, informative blanks or a pair that the ranking has found. Each edit also says what it did."""

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.pairs import Pair
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.edits.setting_edits import set_blanks
from entropy_gui._sandbox.edits.table_edits import replace_column
from entropy_gui._sandbox.edits.tree_edits import enter, with_branches
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, unwatched


def ignore_leak(sandbox: Sandbox, feature: int) -> tuple[Sandbox, str]:
    ignored = replace_column(sandbox, feature, replace(sandbox.table.columns[feature], ignored=True))
    return ignored, _("“{name}” is ignored now. Undo brings it back.", name=dataset_of(sandbox).name_of(feature))


def score_blanks(sandbox: Sandbox, feature: int) -> tuple[Sandbox, str]:
    return show_feature(set_blanks(sandbox, Blanks.OWN), feature), _(
        "Blanks are now a block of their own, in every feature."
    )


def grow_pair(sandbox: Sandbox, pair: Pair) -> tuple[Sandbox, str]:
    """Put a pair's tree in place of whatever is below the current node."""
    drafts = tuple(draft for draft in sandbox.node.drafts if draft.feature != pair.features[0])
    grown = with_branches(sandbox, sandbox.path, replace(pair.tree, drafts=drafts))
    remark = _("The pair's tree has replaced the branches that were here. Undo brings them back.")
    return enter(grown, sandbox.path), remark if sandbox.node.split and not sandbox.node.splits_like(pair.tree) else ""


def on_most_informative_feature(sandbox: Sandbox, progress: Progress = unwatched) -> Sandbox:
    """Put the feature that explains most on the strip."""
    return replace(sandbox, feature=next(iter(explains_of(sandbox, progress))), selected=0)
