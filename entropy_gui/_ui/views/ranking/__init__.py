"""List the features, with the best first."""
