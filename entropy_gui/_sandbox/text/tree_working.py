"""Work a tree node by node: the rows there, each feature's score, the choice, and why each leaf stops."""

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, whole_tree_stats
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.c45_working import C45Contest
from entropy_gui._sandbox.text.feature_working import FeatureWorking, WorkedContest
from entropy_gui._sandbox.text.phrases import sample_text
from entropy_gui._sandbox.text.priced_working import PricedContest
from entropy_gui._sandbox.text.working import WorkingStep, impurity_step
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.tree import Groups, NodePath, Origin

MAX_NODES = 60  # that are worked; a larger tree is abridged to the levels nearest the root
_MAX_NAMED_ROWS = 30
_MAX_SENTENCES = 2  # that run on in one paragraph


class NodeWorking(Frozen):
    path: NodePath
    title: str
    rows: str
    impurity: WorkingStep | None  # None where there is nothing to compare
    scores: str  # every rival's figure in one line
    features: tuple[FeatureWorking, ...]
    conclusion: tuple[str, ...]  # sentences

    @property
    def conclusion_text(self) -> str:
        """Return the conclusion as a paragraph or, if it has many sentences, as a list."""
        if len(self.conclusion) <= _MAX_SENTENCES:
            return sentences(self.conclusion)
        return "\n".join(f"• {sentence}" for sentence in self.conclusion)


def _worked_paths(sandbox: Sandbox) -> list[NodePath]:
    """List the nodes to work, with parents first, as a student would go."""
    flat = whole_tree_stats(sandbox).flat
    return sorted(map(flat.path, range(max(level.stop for level in flat.levels if level.stop <= MAX_NODES))))


def abridged_text(sandbox: Sandbox) -> str:
    """Say that only some of the nodes are worked, if that is so."""
    shown, every = len(_worked_paths(sandbox)), len(whole_tree_stats(sandbox).flat)
    said = _("Abridged: of {all} nodes, the {n} nearest the root are worked.", n=shown, all=every)
    return said if shown < every else ""


def tree_working(sandbox: Sandbox, progress: Progress = unwatched) -> list[NodeWorking]:
    """Work every node of the tree as it was before any pruning."""
    paths, worked = _worked_paths(sandbox), []
    for number, path in enumerate(paths, 1):
        worked.append(node_working(sandbox, path, number))
        progress(number / len(paths))
    return worked


def node_working(sandbox: Sandbox, path: NodePath, number: int) -> NodeWorking:
    tree = whole_tree_stats(sandbox)
    here = replace(sandbox, root=sandbox.whole_tree, unpruned=None, path=path, hidden=False)
    node, place = node_data_of(here), tree.flat.number(path)
    title = _("Node {n}: {conditions}", n=number, conditions=node.data.conditions_text(here.conditions))
    if here.node.split is None:
        return NodeWorking(path, title, _rows_text(node), None, "", (), (_why_leaf(here, tree, place),))
    made = _made_split(here)
    before = impurity_step(made, _("Before the split"), node.sums, None, None)
    if here.node.split.origin is Origin.RIGHT_SIZE:
        priced = PricedContest(made)
        said = (*priced.conclusion(), *_branch_remarks(made, tree, place))
        return NodeWorking(path, title, _rows_text(node), before, priced.scores(), (priced.working(),), said)
    if by_c45 := _c45_contest(here):
        said = (*by_c45.conclusion(), *_branch_remarks(made, tree, place))
        return NodeWorking(path, title, _rows_text(node), before, by_c45.scores(), by_c45.workings(), said)
    contest = WorkedContest(here)
    scores = _("; ").join(
        _("{split} ({score})", split=contest.split_name(each), score=contest.figure(each.scored))
        for each in contest.written
    )
    conclusion = [contest.left_out(), *_choice(contest, made), *_branch_remarks(made, tree, place)]
    return NodeWorking(
        path,
        title,
        _rows_text(node),
        before,
        _("By {measure}: {figures}.", measure=contest.measure, figures=scores) if scores else "",
        tuple(map(contest.working, contest.written)),
        tuple(filter(None, conclusion)),
    )


def _c45_contest(here: Sandbox) -> C45Contest | None:
    """Return C4.5's comparison of the features, if that is how this node came about."""
    if not here.root.is_from_c45 or node_data_of(here).data.measure or here.blanks is not Blanks.SHARE:
        return None
    contest = C45Contest(here)
    return contest if contest.chooses_as_made else None


def _made_split(here: Sandbox) -> Analysis:
    assert here.node.split is not None
    return Analysis(replace(here.with_node(replace(here.node, drafts=())), feature=here.node.split.feature))


def _rows_text(node: NodeData) -> str:
    data, sample = node.data, node.sample
    if not node.size:
        return _("No rows.")
    if data.measure:
        outcomes = _("mean {mean}", mean=data.measure.text(float(node.means(node.sums))))
    else:
        counts = (
            _("{name} {n}", name=data.classes.names[k], n=weight_text(node.sums[k]))
            for k in data.classes.order
            if node.sums[k]
        )
        outcomes = _(", ").join(counts)
    if node.size > _MAX_NAMED_ROWS:
        return _("{rows}: {outcomes}.", rows=sample_text(sample), outcomes=outcomes)
    numbers = [
        str(row + 1) if weight == 1 else f"{row + 1} (× {weight_text(weight)})"
        for row, weight in zip(sample.rows.tolist(), sample.each_weight.tolist(), strict=True)
    ]
    if node.size > 3 and numbers == [str(row + 1) for row in range(node.size)]:
        numbers = [f"1–{node.size}"]
    return ngettext(
        "Row {numbers}: {outcomes}.",
        "Rows {numbers}: {outcomes}.",
        node.size,
        numbers=_(", ").join(numbers),
        outcomes=outcomes,
    )


def _choice(contest: WorkedContest, made: Analysis) -> list[str]:
    """Explain the choice of split. It may have been made by hand, or under other settings."""
    best = contest.rivals[0] if contest.rivals else None
    if best and best.feature == made.feature and abs(best.value - made.scored.value) <= made.scored.tie:
        return [contest.choice()]
    about = {"feature": made.column.name, "measure": contest.measure, "value": contest.figure(made.scored)}
    if best and abs(best.value - made.scored.value) <= made.scored.tie:
        names = _(", ").join(map(contest.split_name, contest.winners))
        return [_("{features} tie: {measure} {value}. This tree takes {feature}.", features=names, **about)]
    otherwise = _("This tree was split otherwise here, on {feature}: {measure} {value}.", **about)
    return [contest.choice() if best else "", otherwise]


def _branch_remarks(made: Analysis, tree: TreeStats, place: int) -> list[str]:
    data, split, remarks = made.data, made.sandbox.node.split, []
    if (blanks := made.profile.blank_rows) and made.scorer.blanks is Blanks.SHARE:
        shares = _(", ").join(
            f"{weight_text(size)}/{weight_text(made.scored.sizes.sum())}" for size in made.scored.sizes
        )
        remarks.append(
            ngettext(
                "{n} row has no value here. It goes down every branch, its weight multiplied by {shares}.",
                "{n} rows have no value here. They go down every branch, their weights multiplied by {shares}.",
                blanks,
                shares=shares,
            )
        )
    elif blanks and made.scorer.blanks is Blanks.STAY:
        remarks.append(
            ngettext(
                "{n} row has no value here, and stays at this node.",
                "{n} rows have no value here, and stay at this node.",
                blanks,
            )
        )
    elif blanks and made.scored.joined is not None:
        remarks.append(
            ngettext(
                "{n} row has no value here. It joins the branch where it scores highest: {branch}.",
                "{n} rows have no value here. They join the branch where they score highest: {branch}.",
                blanks,
                branch=made.block_text(made.scored.joined, named=True),
            )
        )
    if split and (absent := tree.absent_values(place)):
        branch = data.branch_text(Groups(split.feature, (tuple(absent),)), 0, named=True)
        remarks.append(
            _(
                "No row here has {branch}: that leaf is empty, and takes this node's {verdict}.",
                branch=branch,
                verdict=tree.verdict(place),
            )
        )
    return remarks


def _why_leaf(here: Sandbox, tree: TreeStats, place: int) -> str:
    node, verdict = node_data_of(here), tree.verdict(place)
    if not node.size:
        return _("With no rows, this leaf takes its parent's {verdict}.", verdict=verdict)
    if not node.is_mixed:
        return _("All rows here agree, so this is a leaf: {verdict}.", verdict=verdict)
    contest = WorkedContest(here)
    if by_c45 := _c45_contest(here):
        reason = sentences(by_c45.conclusion())
    elif contest.rivals and here.whole_tree.is_from_right_size:
        reason = _("Right size stops here, because no split has enough evidence after its price.")
    elif contest.rivals:
        reason = _(
            "The tree stops here, though {feature} could split these rows.",
            feature=contest.split_name(contest.rivals[0]),
        )
    elif any(each.separates and not each.identifier for each in contest.ranking):
        reason = _("Every split would leave a block below the minimum leaf size.")
    else:
        reason = _("No feature tells these rows apart.")
    if node.data.measure:
        return f"{reason} {_('The leaf takes their mean: {verdict}.', verdict=verdict)}"
    if np.count_nonzero(np.isclose(node.sums, node.sums.max())) > 1:
        return f"{reason} {_('The classes tie, and the leaf takes {verdict}.', verdict=verdict)}"
    return f"{reason} {_('The leaf takes the majority: {verdict}.', verdict=verdict)}"
