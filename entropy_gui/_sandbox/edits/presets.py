"""Set the score and the kind of split as ID3, C4.5 or CART does, and grow a whole tree. C4.5 has more rules."""

from entropy_gui._errors import UsageError
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.edits.pruning_edits import grow_by_c45
from entropy_gui._sandbox.edits.setting_edits import set_blanks, set_score
from entropy_gui._sandbox.edits.tree_edits import grow, prune
from entropy_gui._sandbox.scores import FOR_NUMBERS, SCORES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.growing import DEEPEST


class Preset(Frozen):
    name: str
    title: str
    score: str
    two_way: bool = False
    blanks: Blanks | None = None  # None keeps the sandbox's: Zhou shares blanks out under information gain
    takes_numbers: bool = False  # as the target

    def overrules(self, score: str | None, two_way: bool) -> bool:
        """Tell whether this algorithm would set aside a score, or two-way splits, that the user has asked for."""
        keeps_score = score in (None, self.score, FOR_NUMBERS)  # a measured target is kept, or refused by `grow_as`
        return not keeps_score or (two_way and not self.two_way)

    def applies(self, sandbox: Sandbox) -> bool:
        return self.takes_numbers or not SCORES[sandbox.score].measured


PRESETS = {
    "id3": Preset("ID3", N_("ID3: information gain, a branch per value"), "gain"),
    "c45": Preset("C4.5", N_("C4.5: gain ratio, then pessimistic pruning"), "ratio", blanks=Blanks.SHARE),
    "cart": Preset("CART", N_("CART: Gini or squared error, two branches"), "gini", two_way=True, takes_numbers=True),
}


def grow_as(sandbox: Sandbox, preset: Preset, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Grow a whole new tree under a preset's settings, and return it with a note if growing met a limit."""
    if not preset.applies(sandbox):
        raise UsageError(
            _("{name} needs a target of classes.", name=preset.name), _("For a number, use CART or Right size.")
        )
    bare = prune(sandbox, ())
    bare = replace(bare.with_root(replace(bare.root, drafts=())), limits=replace(bare.limits, two_way=preset.two_way))
    score = FOR_NUMBERS if SCORES[sandbox.score].measured else preset.score
    scored = set_score(bare, score)
    ready = set_blanks(scored, preset.blanks) if preset.blanks else scored
    return grow_by_c45(ready, progress) if preset is PRESETS["c45"] else grow(ready, DEEPEST, progress)
