"""Work out what Shake shows on the strip (`cuts.py`), the tree (`trees.py`) and the plane (`votes.py`).

Each of these yields its result again and again with more resamples, so that a view fills in as the work goes on.
`gesture.py` has the state of the gesture, and `words.py` says what the results mean.
"""
