"""Define a scene, which is one named state of a lecture."""

from dataclasses import dataclass, field

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.lab.replay import rewound
from entropy_gui._sandbox.state import Sandbox, Stage, View
from entropy_gui._sandbox.unsaved import worth_keeping


@dataclass(frozen=True)
class SceneWords:
    """What a scene says under its title. `text/scripts.py` finds the sub- and superscripts in it."""

    text: str = ""  # a question, or a few lines
    answer: str = ""  # shown last in class, and only in the handout with answers
    alone: bool = False  # the scene shows no picture


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    sandbox: Sandbox
    view: View
    words: SceneWords = SceneWords()
    built_in: bool = False  # its name and words are messages of the catalog
    key: object = field(default_factory=object)  # stays the same when the scene is renamed or updated

    @property
    def title(self) -> str:
        return _(self.name) if self.built_in else self.name

    @property
    def shown_words(self) -> SceneWords:
        words = self.words
        return replace(words, text=_(words.text), answer=_(words.answer)) if self.built_in else words

    @property
    def replays_lab(self) -> bool:
        """Tell whether the lab's moves are played in class. A hidden page on which nothing was played only asks."""
        lab = self.sandbox.lab
        return self.view.stage is Stage.LAB and (lab != rewound(lab) or not self.sandbox.hidden)

    def at_its_start(self) -> "Scene":
        """Return the scene as a class first sees it, before anything is drawn, asked or poured."""
        sandbox = replace(self.sandbox, lab=rewound(self.sandbox.lab)) if self.replays_lab else self.sandbox
        return replace(self, sandbox=sandbox, view=replace(self.view, waits_to_pour=self.view.poured))

    def is_changed_in(self, sandbox: Sandbox) -> bool:
        """Tell whether a copy of the scene holds work that the scene lacks.

        Looking around, revealing answers and stepping through the scene's own pruning do not count.
        """
        prepared = self.sandbox
        if self.view.decided is not None and sandbox.whole_tree.splits_like(prepared.whole_tree):
            prepared = replace(prepared, root=sandbox.root, unpruned=sandbox.unpruned)
        return worth_keeping(sandbox, prepared, in_file=True)


Scenes = tuple[Scene, ...]
