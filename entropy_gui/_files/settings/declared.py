"""Declare every setting once.

The field `min_leaf` makes the option `--min-leaf`, the keyword `min_leaf` of `report` and `show`, the lesson key
`min_leaf`, and the menu entry that it describes. Effects are applied in the order of the fields. A setting without an
effect depends on others, and is read by name in `_files/request.py` or in the report.
"""

# ruff: noqa: RUF009 (option, repeated and flag return dataclass fields)

import os
import re
from dataclasses import dataclass, fields
from pathlib import Path

from entropy_gui._errors import UsageError
from entropy_gui._files import saved
from entropy_gui._files.export.formats import CONTENTS
from entropy_gui._files.settings import choices, effects, values
from entropy_gui._files.settings.menu_entries import MenuEntry, Place
from entropy_gui._files.settings.setting import Effect, Setting, flag, option, repeated
from entropy_gui._frozen import replace
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import STANDARD_INPUT, Kind, ReadOptions, Source, Table
from entropy_gui._sandbox.edits import added_column_edits, filter_edits, setting_edits
from entropy_gui._sandbox.edits.presets import PRESETS
from entropy_gui._sandbox.edits.setting_edits import GivenClass, LeafSize
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Mode
from entropy_gui._sandbox.text.phrases import blanks_name
from entropy_gui._scoring.measures.scorer import Blanks


@dataclass(frozen=True)
class Request:
    """A request holds the data and the settings that were asked for.

    What is not given stays as the file or the guess has it.
    """

    source: Source | None = None

    # How columns are read
    kind: tuple[str, ...] = repeated(
        "COLUMN=" + "|".join(Kind),
        N_("read a column as this kind; may be repeated"),
        values.column_kind,
        effects.SET_KINDS,
    )
    missing: tuple[str, ...] = repeated(
        "COLUMN=VALUE",
        N_("this value is blank; with no value, no code is recognised in the column; may be repeated"),
        values.column_and_value,
        effects.SET_MISSING,
    )

    # The roles of the columns
    target: str | None = option("COLUMN", N_("the column to explain, by name or position"), values.column)
    derive: tuple[str, ...] = repeated(
        "FORMULA",
        N_("add a column: A / B, A - B, or log, year, month, weekday or hour of one; may be repeated"),
        values.any_text,
        Effect(on_table=added_column_edits.derive, on_sandbox=added_column_edits.derive_in),
    )
    ignore: tuple[str, ...] = repeated(
        "COLUMN",
        N_("not a feature; may be repeated"),
        values.column,
        Effect(on_table=effects.mark_ignored, on_sandbox=effects.ignore),
    )
    weight: str | None = option(
        "COLUMN", N_("the column that weighs each row, or none"), values.column, Effect(on_sandbox=effects.weigh_by)
    )
    count: str | None = option(
        "COLUMN",
        N_("the column that counts the cases in each row"),
        values.column,
        Effect(on_sandbox=effects.count_by),
    )
    group: str | None = option(
        "COLUMN|none",
        N_("rows that share its value stay in one fold and count as one case"),
        values.column,
        Effect(on_sandbox=effects.group_by),
    )
    time: str | None = option(
        "COLUMN|none",
        N_("the tree is also tried on the rows that come last in it"),
        values.column,
        Effect(on_sandbox=effects.order_by),
    )
    where: tuple[str, ...] = repeated(
        "CONDITION",
        N_("only the rows with COLUMN<=VALUE, or <, >, >=, = or !=; may be repeated"),
        values.any_text,
        Effect(on_sandbox=filter_edits.where),
    )

    # Scoring
    score: str | None = option(
        "|".join(SCORES),
        N_("information gain, gain ratio, Gini, misclassification rate, or variance for a target that is a number"),
        values.one_of(SCORES),
        Effect(on_sandbox=setting_edits.set_score),
        MenuEntry(Place.SCORE, title="", current=lambda sandbox, _view: sandbox.score, choices=choices.scores),
    )
    seed: int | None = option(
        "N",
        N_("the seed of the hold-out, of cross-validation and of resampling"),
        values.seed,
        Effect(on_sandbox=setting_edits.set_seed),
        MenuEntry(
            Place.HOLDOUT,
            title=N_("Seed {value}"),
            current=lambda sandbox, _view: sandbox.holdout.seed,
            question=N_("The same seed gives the same held-out rows and the same folds:"),
        ),
    )
    holdout: str | None = option(
        "SHARE|COLUMN=VALUE|COLUMN>=DATE",
        N_("rows to test on: a random share, those with a value, or those from a date on"),
        values.holdout,
        Effect(on_sandbox=effects.hold_out),
    )
    blanks: Blanks | None = option(
        "|".join(Blanks),
        N_("blanks stay at their node, are shared out, get their own block, or join the block where they fit best"),
        values.one_of(Blanks),
        Effect(on_sandbox=setting_edits.set_blanks),
        MenuEntry(
            Place.BLANKS,
            title="",
            current=lambda sandbox, _view: sandbox.blanks,
            choices=lambda _sandbox: {blanks: blanks_name(blanks) for blanks in Blanks},
        ),
    )
    event: GivenClass = option(
        "CLASS",
        N_("the class whose rate is shown"),
        values.any_text,
        Effect(on_sandbox=setting_edits.set_event),
        MenuEntry(
            Place.CLASSES,
            title=N_("Show the rate of"),
            current=lambda sandbox, _view: dataset_of(sandbox).event,
            choices=choices.events,
            applies=choices.has_classes,
        ),
    )

    # The rules for growing
    min_leaf: LeafSize | None = option(
        "N|N%",
        N_("the minimum leaf size, in rows or as a percentage"),
        values.leaf_size,
        Effect(on_sandbox=setting_edits.set_leaf_size),
        MenuEntry(
            Place.GROWING,
            title=N_("Minimum leaf size"),
            current=lambda sandbox, _view: setting_edits.leaf_size_of(sandbox),
            choices=choices.leaf_sizes,
            question=N_("Give a number of rows such as 20, or a share such as 5%."),
        ),
    )
    binary: bool = flag(
        N_("split categories into their best two groups"),
        Effect(on_sandbox=lambda sandbox, is_on: replace(sandbox, limits=replace(sandbox.limits, two_way=is_on))),
        MenuEntry(
            Place.GROWING,
            title=N_("Two-way splits only (CART)"),
            current=lambda sandbox, _view: sandbox.limits.two_way,
            applies=choices.two_way_matters,
        ),
    )
    tie: GivenClass = option(
        "CLASS",
        N_("the class that wins a tied majority"),
        values.any_text,
        Effect(on_sandbox=setting_edits.set_tie_winner),
        MenuEntry(
            Place.LEAVES,
            title=N_("A tied leaf says"),
            current=lambda sandbox, _view: dataset_of(sandbox).tie_winner or 0,
            choices=choices.classes,
            applies=choices.has_classes,
        ),
    )

    # What to build and show
    feature: str | None = option("COLUMN", N_("the feature on the strip"), values.column)
    cuts: str | None = option("CUTS", N_("3.5,8.5 or best or best:3 or mdl"), values.cuts, takes_list=True)
    grow: int | None = option("DEPTH", N_("grow a tree to this depth"), values.whole_number)
    algorithm: str | None = option("|".join(PRESETS), N_("grow that algorithm's whole tree"), values.one_of(PRESETS))
    prune: str | None = option("WAY", N_("pre or post or pessimistic or alpha:A or leaves:N or auto"), values.pruning)
    against: str | None = option(
        "COLUMN", N_("the plane's second feature"), values.column, Effect(on_view=effects.show_against)
    )
    mode: Mode | None = option(
        "study|explore",
        N_("what the window and its exports show; it changes no number"),
        values.one_of(Mode),
        Effect(on_view=effects.switch_mode),
    )
    pairs: bool = flag(N_("also report pairs of features that tell more together"), in_lessons=False)
    forest: int | None = option(
        "N",
        N_("also report how firm the best cuts are on N resamples, and a random forest of N trees"),
        values.tree_count,
        in_lessons=False,
    )
    apply: str | None = option(
        "FILE", N_("apply the tree to another table; --export X.csv saves its rows"), values.any_text, in_lessons=False
    )
    content: str | None = option(
        "WHAT", N_("what --export writes or --report text prints"), values.one_of(CONTENTS), in_lessons=False
    )

    # How to read the file
    encoding: str | None = option("NAME", N_("the file's text encoding"), values.any_text)
    separator: str | None = option("CHAR", N_("the character between fields, or tab or space"), values.any_text)
    decimal: str | None = option(".|,", N_("the decimal mark"), values.one_of([".", ","]))
    header_row: int | None = option("N", N_("the line of the column names; 0 for none"), values.whole_number)
    sheet: str | None = option("NAME", N_("the sheet of a workbook"), values.any_text)
    class_counts: bool = flag(N_("the last columns count the rows of each class (default: guessed from their names)"))

    table: Table | None = None  # read already, in place of a source
    table_to_apply: Table | None = None  # read already, in place of the file that `apply` names

    def __post_init__(self) -> None:
        """Refuse settings that contradict each other."""
        if self.algorithm is not None and self.grow is not None:
            raise UsageError(_("An algorithm grows its whole tree, so it takes no depth."), _("Leave that option out."))
        if self.algorithm is not None and PRESETS[self.algorithm].overrules(self.score, self.binary):
            raise UsageError(
                _("{name} has its own score and its own kind of split.", name=PRESETS[self.algorithm].name),
                _("To choose them yourself, use --grow with a depth instead."),
            )
        if self.weight is not None and self.count is not None:
            raise UsageError(_("Rows can have a weight or a count, but not both."))
        if self.score and SCORES[self.score].ratio and re.fullmatch(r"best:(?!1$).*", self.cuts or ""):
            raise UsageError(_("The best several cuts cannot be found for gain ratio."))

    def with_file(self, path: str) -> "Request":
        """Return this request for a file, which is read in the way that it asks for."""
        reading = ReadOptions(self.encoding, self.separator, self.decimal, self.header_row, self.sheet)
        reading = replace(reading, class_counts=self.wants_class_counts)
        whole_path = path if path == STANDARD_INPUT else os.path.abspath(path)  # noqa: PTH100
        return replace(self, source=Source(whole_path, options=reading))

    def given(self) -> list[tuple[Setting, object]]:
        """Return the settings that were given, each with its value, in the order of their declaration."""
        every = [(setting, getattr(self, name)) for name, setting in SETTINGS.items()]
        return [(setting, value) for setting, value in every if not (value is None or value is False or value == ())]

    @property
    def wants_class_counts(self) -> bool | None:
        """Return whether to stack columns of counts, or None to guess. Naming a target or a weight stops the guess."""
        if self.class_counts:
            return True
        return None if self.target is None and self.weight is None and self.count is None else False

    @property
    def grows(self) -> bool:
        return self.grow is not None or self.algorithm is not None

    @property
    def is_for_practice_table(self) -> bool:
        """Return whether the seed numbers a practice table, as it does with no table and no rows to hold out."""
        return self.seed is not None and not (self.source or self.table or self.holdout)

    @property
    def other_table(self) -> Path | Table | None:
        """Return what the tree is to be applied to, if anything."""
        return self.table_to_apply if self.apply is None else Path(self.apply)

    @property
    def saved_path(self) -> Path | None:
        return Path(self.source.path) if self.source and saved.is_saved(Path(self.source.path)) else None


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Request) if each.metadata}
