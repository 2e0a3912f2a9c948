"""The features, best first."""
