"""Whether a feature scores higher than it would if the target were shuffled. `verdicts` is the way in."""
