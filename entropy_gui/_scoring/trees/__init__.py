"""Growing, using and pruning trees."""
