"""Ask what other rows would have given: resample the table, and search or grow again on each resample.

`bootstrap.py` draws the resamples. `stability.py` finds each one's best cuts, and `regrown.py` its tree.
`forest.py` lets deep trees vote, and `importance.py` finds out which features that vote relies on.
"""
