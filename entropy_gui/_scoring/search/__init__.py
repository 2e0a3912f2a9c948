"""The search for the best split over all features."""
