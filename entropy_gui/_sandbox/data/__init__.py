"""Define the table, and the target, weights and hold-out that make it a training set."""
