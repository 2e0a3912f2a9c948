"""Hold everything that the user has decided, as small frozen values. All numbers are derived from these."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Annotated

from entropy_gui._frozen import replace
from entropy_gui._i18n import N_
from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.references import ColumnReference, references_in
from entropy_gui._sandbox.scores import FOR_CLASSES
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees.tree import Node, NodePath, Split

# A field that holds the index of a column declares it with one of these. See references.py.
TARGET = ColumnReference(role=True, values=("threshold", "event", "tie_winner"))
WEIGHT = ColumnReference(lost=N_("Each row now counts once: {cause}."), role=True)
HELD_OUT_BY = ColumnReference(lost=N_("No rows are held out any more: {cause}."), role=True, values=("value",))
HELD_OUT_SINCE = ColumnReference(lost=N_("No rows are held out any more: {cause}."), values=("start",))
GROUP = ColumnReference(lost=N_("The column that groups the rows is guessed again: {cause}."), role=True, any_kind=True)
TIME = ColumnReference(lost=N_("The time column is guessed again: {cause}."))
FILTERED_BY = ColumnReference(lost=N_("A condition on the rows is gone: {cause}."), values=("value",))
ON_STRIP = ColumnReference(any_kind=True)
LOOKED_AT = ColumnReference(any_kind=True)

NO_FEATURE = -1  # stands for the feature on the strip until `table_edits.checked` has chosen one


@dataclass(frozen=True)
class Edits:
    """Edits are what-ifs laid over the table.

    Rows keep their numbers: added ones come last, removed ones are skipped.
    """

    cells: tuple[tuple[int, int, float], ...] = ()  # column, row, and the value or category code
    added: int = 0
    removed: tuple[int, ...] = ()

    @property
    def rows(self) -> set[int]:
        return {row for _column, row, _value in self.cells} | set(self.removed)


@dataclass(frozen=True)
class Target:
    """The target names the column to explain, and how its values become classes."""

    column: Annotated[int, TARGET]
    quantiles: int = 0  # an ordered column is cut into this many classes; 0 makes each value a class
    swapped: bool = False  # cross and circle change places
    threshold: float | None = None  # or it is cut in two at this value
    # These two name a class by its value in the column, which edits cannot shift as they can its number.
    event: float | None = None  # the class whose rate is shown
    tie_winner: float | None = None  # the class that wins a tied majority

    @property
    def is_cut(self) -> bool:
        return bool(self.quantiles) or self.threshold is not None


@dataclass(frozen=True)
class Weight:
    """The weight names the column that says how much each row counts."""

    column: Annotated[int, WEIGHT]
    counts: bool = False  # its copies are separate cases


@dataclass(frozen=True)
class Limits:
    """These limits bind the search for cuts and growing. They never apply to a cut that is placed by hand."""

    least: float = 0.0  # the minimum leaf size (`min_leaf`), as a weight; saved files know it by this name
    percent: bool = False  # `least` is a percentage of the training rows
    two_way: bool = False  # categories are split into two groups
    monotone: bool = False  # the best k cuts keep the rate rising or falling


@dataclass(frozen=True)
class Holdout:
    """The hold-out is a random share of the rows, those with a value in a column, the latest, or some by number.

    Once a reload has moved the rows of a random share, `rows` lists where they are now, and the share only names them.
    """

    share: float = 0.0
    seed: int = 1  # also of cross-validation
    column: Annotated[int | None, HELD_OUT_BY] = None
    value: float = 0.0
    rows: tuple[int, ...] = ()
    copies: tuple[float, ...] = ()  # with a column of counts, how many cases of each of `rows`; empty for all
    since: Annotated[int | None, HELD_OUT_SINCE] = None  # the rows from `start` on, in this column of dates or numbers
    start: float = 0.0

    @property
    def is_on(self) -> bool:
        return bool(self.share or self.rows) or self.column is not None or self.since is not None


@dataclass(frozen=True)
class Design:
    """The design says which rows belong together, and in what order they came. See `data/groups.py`."""

    group: Annotated[int | None, GROUP] = None
    guess_group: bool = True  # while no column is named
    time: Annotated[int | None, TIME] = None
    guess_time: bool = True


class Comparison(StrEnum):
    IS = "="
    IS_NOT = "!="
    BELOW = "<"
    AT_MOST = "<="
    ABOVE = ">"
    AT_LEAST = ">="


@dataclass(frozen=True)
class RowFilter:
    """A filter is one condition of "Only these rows".

    Several = on one column are alternatives; all others must hold.
    """

    column: Annotated[int, FILTERED_BY]
    comparison: Comparison
    value: float | None  # a number, a date or a category's code; None is a blank
    or_blank: bool = False  # a blank passes this bound


class LabPage(StrEnum):
    BAG = "bag"
    DRAW = "draw"
    QUESTIONS = "questions"
    JOINT = "joint"


@dataclass(frozen=True)
class Game:
    """A game is twenty questions against the lab's bag, which has drawn a mark in secret."""

    ruled_out: tuple[int, ...] = ()  # the outcomes that the answers so far exclude
    chosen: tuple[int, ...] | None = None  # the outcomes of the next question; None for the tree's own question
    asked: int = 0  # questions in this round
    said_yes: bool = False  # to the last of them
    rounds: int = 0  # that were played to the end
    total_asked: int = 0  # in those rounds


@dataclass(frozen=True)
class Lab:
    """Hold the state of the entropy lab. A bag holds either whole counts, or probabilities that add up to 1."""

    counts: tuple[float, ...] = (5, 5)  # the bag P
    names: tuple[str, ...] = ()  # empty for the plain marks
    prediction: tuple[float, ...] = ()  # the second bag, Q; empty while it is switched off
    label: int = 0  # the true class for the log loss
    nats: bool = False
    built_in: bool = False  # its names are an example's, and so messages of the catalog
    page: LabPage = LabPage.BAG
    seed: int = 1  # of the draws, and of the game's secret marks
    draws: int = 0  # how many marks have been drawn
    shows_entropy: bool = True  # beside the draws and the questions; false in a scene that leads up to it
    at_once: int = 1  # how many draws the questions ask about together
    game: Game = Game()
    joint: tuple[tuple[float, ...], ...] = ()  # a row for each Y; empty to follow the strip's split


class Revealed(IntEnum):
    """Record how far hidden answers have been revealed. The best cut comes last, with all the rest."""

    NOTHING = 0
    BLOCKS = 1
    WEIGHTED_SUM = 2
    SCORE = 3


@dataclass(frozen=True)
class Sandbox:
    """A sandbox is a table and all the work on it. Each edit makes a new sandbox, which is one step of undo."""

    table: Table
    target: Target
    feature: Annotated[int, ON_STRIP]
    edits: Edits = Edits()
    score: str = FOR_CLASSES  # a key of SCORES
    holdout: Holdout = Holdout()
    design: Design = Design()
    filters: tuple[RowFilter, ...] = ()
    root: Node = field(default_factory=Node)
    path: NodePath = ()
    selected: int = 0  # which of the feature's cuts the keys move and the curve is for
    lab: Lab = Lab()
    hidden: bool = False  # answers are concealed
    held_out_late: bool = False  # after the root was split
    weight: Weight | None = None
    blanks: Blanks = Blanks.STAY
    blanks_chosen: bool = field(default=False, compare=False)  # by the user, which binds Right size too
    limits: Limits = Limits()
    unpruned: Node | None = None  # the tree that `root` was pruned from
    pruned_by_bounds: bool = False  # by C4.5, which may also raise a branch; other rules can give the same tree
    revealed: Revealed = Revealed.NOTHING  # while `hidden`
    revealed_levels: int = 0  # of the tree, while it is `hidden` in a lecture
    target_guessed: bool = False  # neither the user nor an example has named the target
    cache: Cache = field(default_factory=Cache, compare=False, repr=False)  # shared by all that is edited from this

    @cached_property
    def columns_with_roles(self) -> frozenset[int]:
        """Return the columns that are set aside as the target, the weight and so on, and so are not features."""
        return frozenset(reference.column for reference in references_in(self) if reference.declared.role)

    @property
    def node(self) -> Node:
        return self.root.at(self.path)

    @property
    def tree_saw_test_rows(self) -> bool:
        return self.held_out_late and self.holdout.is_on and self.root.split is not None

    @property
    def whole_tree(self) -> Node:
        return self.unpruned or self.root

    @property
    def conditions(self) -> tuple[tuple[Split, int], ...]:
        """Return the split and the branch taken at each level on the way to the current node."""
        return self.root.conditions(self.path)

    def shows(self, answer: Revealed) -> bool:
        return not self.hidden or self.revealed >= answer

    def revealed_like(self, other: "Sandbox") -> "Sandbox":
        """Hide and reveal the same answers as another sandbox does."""
        return replace(self, hidden=other.hidden, revealed=other.revealed, revealed_levels=other.revealed_levels)

    def with_node(self, node: Node) -> "Sandbox":
        """Replace the current node by one with the same splits and other drafts."""
        return replace(self, root=self.root.with_node(self.path, node))

    def with_root(self, root: Node) -> "Sandbox":
        return replace(self, root=root, path=root.nearest(self.path), unpruned=None, pruned_by_bounds=False)

    def with_pruned(self, root: Node) -> "Sandbox":
        return replace(self.with_root(root), unpruned=self.whole_tree)


class Stage(StrEnum):
    COLUMNS = "columns"
    STRIP = "strip"
    TREE = "tree"
    PLANE = "plane"
    LAB = "lab"
    GRID = "grid"


class Mode(StrEnum):
    """The mode decides which figures and commands are in sight. It changes no number."""

    STUDY = "study"  # for the student and the lecturer
    EXPLORE = "explore"  # for someone with a real table and a question


@dataclass(frozen=True)
class View:
    """The view says how the sandbox is looked at. It is saved, but changing it is not a step of undo."""

    stage: Stage = Stage.STRIP
    tree_below: bool = False  # the tree, not the table, is under the strip
    even: bool = False  # distinct values are evenly spaced
    zoom: tuple[float, float] = (0.0, 1.0)  # the visible part of the strip
    sort_column: Annotated[int | None, LOOKED_AT] = None  # of the table; None for the order of the file
    descending: bool = False
    selected_row: int | None = None  # the one row that runs down the tree
    outline: bool | None = None  # the tree is an outline, not top down; None for whichever can be read
    poured: bool = False  # the tree is a sieve, with the table's marks in its baskets
    waits_to_pour: bool = False  # the marks wait above the sieve until the lecturer lets them go
    leaf_order: str = ""  # "rate" or "size" lists the leaves in that order
    against: Annotated[int | None, LOOKED_AT] = None  # the plane's second feature; None for the most informative
    rates: bool | None = None  # the side panel has the rates, not the working; None leaves it to the mode
    beside: str | None = None  # a lecture's "working", "ranking" or "table"; None for what a lesson needs
    pre_pruning: bool = False  # which way the tree is being pruned a node at a time,
    decided: int | None = None  # and how many nodes have been judged; None if it is not
    evidence: bool = False  # the rates come with weight of evidence
    chance: bool | None = None  # the ranking shows where chance ends; None leaves it to the mode
    curve: bool = True  # the strip shows the score of every cut, and marks the best
    untried: bool = False  # the opening strip keeps its best cut to itself until the first move
    acted_share: float | None = None  # where the line stands on the gains curve; None for the leaves above the average
    shakes: int = 0  # how many resamples Shake shows; 0 while it is put away
    bagging: bool = True  # the shaken plane's trees may cut either feature; if not, they are a random forest
    mode: Mode | None = None  # None until the user switches it; ask `mode_of`
