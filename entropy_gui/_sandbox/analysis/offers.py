"""Look for columns that are worth adding: a part of a date, or a ratio, that explains much more than its inputs."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from entropy_gui._sandbox.analysis.dependencies import current_node, routing_settings
from entropy_gui._sandbox.analysis.explains import explainer_of, explains_of
from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.data.added_columns import can_add_columns, cells_of, has_time_of_day, inputs_of, suits
from entropy_gui._sandbox.data.classes import has_many_values
from entropy_gui._sandbox.data.formula import Formula, NewColumn, Operation
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress

_MAX_ROWS = 20_000  # a longer table is searched on a sample
_MAX_COLUMNS = 12  # of numbers, and of dates; those that explain most are tried
_MAX_OFFERS = 3
_FACTOR = 1.5  # by which an offer must beat what its inputs explain between them
_MIN_MARGIN = 0.01
_MIN_EVIDENCE = 12  # cases × margin, for entropy in nats: the margin's log-likelihood, well above what luck gives


class ColumnOffer(NamedTuple):
    new_column: NewColumn
    explains: float
    inputs_explain: float  # added up


def _candidates(sandbox: Sandbox, features: list[int]) -> Iterator[NewColumn]:
    columns = sandbox.table.columns
    for index in [i for i in features if suits(Operation.HOUR, columns[i])][:_MAX_COLUMNS]:
        if suits(Operation.MONTH, columns[index]):
            yield from (NewColumn(Operation.MONTH, (index,)), NewColumn(Operation.WEEKDAY, (index,)))
            if has_time_of_day(columns[index]):
                yield NewColumn(Operation.HOUR, (index,))
    numbers = (i for i in features if suits(Operation.RATIO, columns[i]) and not columns[i].formula)
    amounts = [i for i in numbers if has_many_values(columns[i]) and not (columns[i].values[:_MAX_ROWS] < 0).any()]
    for pair in combinations(sorted(amounts[:_MAX_COLUMNS]), 2):
        # Either way round explains as much. Dividing by the column with fewer zeros leaves fewer blanks.
        zeros = [np.count_nonzero(columns[i].values[:_MAX_ROWS] == 0) for i in pair]
        yield NewColumn(Operation.RATIO, pair if zeros[1] <= zeros[0] else pair[::-1])


def _sampled(node: NodeData) -> NodeData:
    if node.size <= _MAX_ROWS:
        return node
    places = np.sort(np.random.default_rng(0).choice(node.size, _MAX_ROWS, replace=False))
    return NodeData(node.data, node.sample.take(places), node.criterion)


@slow_result(depends_on=(routing_settings, current_node), keep=2, after=explains_of)
def offers_of(sandbox: Sandbox, progress: Progress) -> tuple[ColumnOffer, ...]:
    """Return the few columns that are most worth adding, the best first."""
    table, node = sandbox.table, _sampled(node_data_of(sandbox))
    if not can_add_columns(table) or not node.is_mixed:
        return ()
    features = [feature for feature in explains_of(sandbox) if not node.data.is_identifier(feature)]
    added = {
        (each.formula.operation, frozenset(inputs_of(table, i))) for i, each in enumerate(table.columns) if each.formula
    }
    new_columns = [
        each for each in _candidates(sandbox, features) if (each.operation, frozenset(each.inputs)) not in added
    ]

    explainer = explainer_of(node)
    cells = {
        index: node.sample.values(node.data.values(index)) for new_column in new_columns for index in new_column.inputs
    }
    alone = {index: explainer.binned(values).explains for index, values in cells.items()}
    least_margin = max(_MIN_MARGIN, _MIN_EVIDENCE / explainer.information)
    offers = []
    for done, new_column in enumerate(new_columns):
        progress(done / len(new_columns))
        values = cells_of(Formula(new_column.operation, ()), [cells[index] for index in new_column.inputs])
        offer = ColumnOffer(
            new_column, explainer.binned(values).explains, sum(alone[index] for index in new_column.inputs)
        )
        if offer.explains > max(_FACTOR * offer.inputs_explain, offer.inputs_explain + least_margin):
            offers.append(offer)
    return tuple(sorted(offers, key=lambda offer: -offer.explains)[:_MAX_OFFERS])
