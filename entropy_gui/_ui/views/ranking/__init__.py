"""This package lists the features, with the best first."""
