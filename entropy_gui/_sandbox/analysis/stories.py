"""Find the features that tell one story, such as a garage's area and the number of cars that it holds.

Each feature gives every row a prediction: the rate or the mean of the row's bin. Two features tell one story if those
predictions rise and fall together, for then they pick out the same rows and their shares cannot be added up.
"""

from collections.abc import Sequence

import numpy as np

from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats

_ONE_STORY = 0.7  # a correlation at which each feature's predictions explain half the variance of the other's
_MAX_ROWS = 20_000  # a longer table is sampled


def stories_among(sandbox: Sandbox, features: Sequence[int]) -> list[list[int]]:
    """Group these features, which come best first. Each story has two or more, and begins with its best."""
    node, binned = node_data_of(sandbox), explains_of(sandbox)
    sample = node.sample.take(np.random.default_rng(0).permutation(node.size)[:_MAX_ROWS])
    overall, root_weights = node.criterion.prediction(node.sums), np.sqrt(sample.each_weight)[:, None]

    def direction(feature: int) -> Floats:
        """Return how far each row's prediction lies from that of all rows, as a vector of length 1."""
        bins = binned[feature].bins_of(node.data.values(feature)[sample.rows])
        distances = ((node.criterion.prediction(binned[feature].sums)[bins] - overall) * root_weights).ravel()
        return np.asarray(distances / (np.linalg.norm(distances) or 1))

    directions = {feature: direction(feature) for feature in features}
    stories: list[list[int]] = []
    for feature in features:
        correlations = [float(directions[feature] @ directions[story[0]]) for story in stories]
        if max(correlations, default=0) >= _ONE_STORY:
            stories[int(np.argmax(correlations))].append(feature)
        else:
            stories.append([feature])
    return [story for story in stories if len(story) > 1]
