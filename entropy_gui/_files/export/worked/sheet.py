"""Set the questions of a sandbox. The exercise has room under each, and the solution has the answer."""

from collections.abc import Callable
from functools import partial

import numpy as np

from entropy_gui._files.export.worked import answers
from entropy_gui._files.export.worked.parts import Arithmetic, Heading, Paragraph, Part, PrintedTable, Room
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import whole_tree_stats
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.data.formatting import cell_text, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.feature_working import WorkedContest
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.phrases import caveats, sample_text
from entropy_gui._sandbox.text.pruning_working import pruning_working
from entropy_gui._sandbox.text.working import impurity_step, rounding_remark
from entropy_gui._scoring.progress import Progress, unwatched

_MAX_ROWS, _MAX_COLUMNS = 200, 24  # of a table that is printed whole
_FIRST_ROWS = 10  # of a longer one


class SheetQuestion(Frozen):
    text: str
    lines: int  # of room
    answer: Callable[[], list[Part]]


def _table(data: Dataset) -> list[Part]:
    rows = np.union1d(data.training.rows, data.held_out.rows)
    features = [feature for feature in data.features if not data.is_identifier(feature)]
    columns = [*features[:_MAX_COLUMNS], *([data.weight.column] if data.weight else []), data.target.column]
    shown, held = rows[: _MAX_ROWS if len(rows) <= _MAX_ROWS else _FIRST_ROWS], len(data.held_out) > 0

    def cells(row: int) -> list[str]:
        values = [cell_text(data.column(index), row) or "–" for index in columns]
        if data.target.is_cut:  # it is the class that is scored
            values[-1] = data.classes.names[data.classes.of_row[row]]
        return [str(row + 1), *values, *(["✓" if row in data.held_out.rows else ""] if held else [])]

    heading = [_("Row"), *map(data.name_of, columns), *([_("Held out")] if held else [])]
    is_whole = len(shown) == len(rows) and len(features) <= _MAX_COLUMNS
    return [
        PrintedTable(heading, list(map(cells, shown.tolist()))),
        Paragraph("" if is_whole else _("Only a corner of the table is shown. Work from its file."), "soft"),
    ]


def _is_own_split(analysis: Analysis) -> bool:
    """Tell whether the strip has cuts that can be named without giving the best one away."""
    if not analysis.cuts or analysis.sandbox.path:
        return False
    best = next(each.cut for each in ranking_of(analysis.sandbox) if each.feature == analysis.feature)
    return not analysis.at_best and best not in analysis.cuts


def _split_question(analysis: Analysis) -> SheetQuestion:
    blocks = _("; ").join(analysis.block_text(i, named=True) for i in range(analysis.block_count))
    text = _("Work out the {score} of these blocks: {blocks}.", score=_(analysis.score.term), blocks=blocks)
    return SheetQuestion(text, 8, partial(answers.shown_split, analysis))


def _root_questions(analysis: Analysis) -> list[SheetQuestion]:
    sandbox, node = analysis.sandbox, analysis.node_data
    impurity = impurity_step(analysis, analysis.data.all_rows_name, node.sums, None, None)
    measure, count = WorkedContest(sandbox).measure, len(analysis.data.features)
    best = (
        _(
            "Work out each feature's {measure}, at its best cut if it is a number. Which would you split on?",
            measure=measure,
        )
        if count > 1
        else _("Which split is the best, and what is its {measure}?", measure=measure)
    )
    return [
        SheetQuestion(
            _("Work out the {impurity} of all rows.", impurity=_(analysis.score.impurity)),
            3,
            lambda: [Arithmetic([impurity])],
        ),
        *([_split_question(analysis)] if _is_own_split(analysis) else []),
        SheetQuestion(best, min(6 * count + 2, 30), partial(answers.best_split, sandbox)),
    ]


def _tree_questions(analysis: Analysis, progress: Progress) -> list[SheetQuestion]:
    sandbox, data, whole = analysis.sandbox, analysis.data, whole_tree_stats(analysis.sandbox)
    least, winner = scorer_of(sandbox).minimum_size, data.tie_winner
    by_c45 = sandbox.whole_tree.is_from_c45  # its own rules say where it stops
    measure = WorkedContest(replace(sandbox, path=())).measure
    build = [
        _("Build the tree by C4.5's rules.") if by_c45 else _("Build the tree by {measure}.", measure=measure),
        _("At each node, name its rows, score every feature, and say which is taken or why it is a leaf."),
        _("Make two branches at every split.") if sandbox.limits.two_way else "",
        _("Let no leaf be smaller than {least}.", least=weight_text(least)) if least else "",
        _("Stop at depth {n}.", n=whole.depth) if whole.impurity_left > 0 and not by_c45 else "",
        _("Of features that tie, take the first column."),
        "" if winner is None else _("A tied majority goes to {name}.", name=data.classes.names[winner]),
    ]
    pruned = (SheetQuestion(way.task, 10, partial(answers.pruning, way)) for way in pruning_working(sandbox))
    last = _("Draw the finished tree, write a rule for each leaf, and say how well it does.")
    return [
        *([_split_question(analysis)] if _is_own_split(analysis) else []),
        SheetQuestion(sentences(build), 36, partial(answers.whole_tree, sandbox, progress)),
        *pruned,
        SheetQuestion(last, 14, partial(answers.result, sandbox)),
    ]


def sheet(sandbox: Sandbox, with_answers: bool, progress: Progress = unwatched) -> list[Part]:
    analysis, data = Analysis(replace(sandbox, hidden=False)), dataset_of(sandbox)
    title = _("Worked solution: {table}", table=data.name) if with_answers else _("Exercise: {table}", table=data.name)
    about = [
        sample_text(data.training),
        *caveats(sandbox, data),
        _("Target: {name}", name=data.name_of(data.target.column)),
    ]
    parts: list[Part] = [Heading(title, 1), Paragraph(" · ".join(about), "soft"), *_table(data)]
    has_tree = sandbox.whole_tree.split is not None
    for number, question in enumerate(
        _tree_questions(analysis, progress) if has_tree else _root_questions(analysis), 1
    ):
        parts += [
            Heading(f"{number}. {question.text}"),
            *(question.answer() if with_answers else [Room(question.lines)]),
        ]
    if not with_answers:
        return parts
    if not has_tree and not _is_own_split(analysis):
        parts += [Heading(_("The strip of {feature}", feature=analysis.column.name)), *answers.shown_split(analysis)]
    return [
        *parts,
        *(Paragraph(text, "soft") for text in [rounding_remark(), *(str(n.text) for n in notes_of(sandbox))]),
    ]
