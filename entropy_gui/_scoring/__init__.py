"""Choose cuts and grow trees. This package uses NumPy alone, and knows nothing of files, words or Qt.

A tree is grown by asking one question again and again: which split of these rows leaves the purest blocks?

Read in this order:

1. `measures/impurity.py` says how mixed some rows are: entropy and Gini, in a line each.
2. `measures/criterion.py` turns rows into *sums*, such as a count of each class, and sums into a *cost*, which is
   rows × impurity. Sums add up, so the sums left of a cut and those of the whole give those on its right.
3. `measures/scorer.py` scores a split by the cost that it saves. This is the information gain of the textbooks.
4. `search/best_cuts.py` finds the best cut of a number, and has a worked example. `search/best_groups.py` does the
   same for categories, and `search/choice.py` picks one feature among them. `search/best_splits.py` calls these three,
   and puts the winning cut halfway between the two values beside it.
5. `trees/growing.py` repeats that from the root down.
6. `trees/pruning.py` cuts the tree back, `trees/validation.py` tries each size on unseen rows, and
   `trees/right_size.py` puts these together.

The same method is written in plain Python, with loops and no shortcuts, in `tests/naive_tree.py`. The tests demand the
same trees from both, so read `Rules.best` and `Rules.grow` there first if you are new to NumPy.

The other folders are not needed to grow a tree. `one_feature/` serves the strip, where one feature is sorted and cut by
hand. `c45/` is Quinlan's own algorithm, `forest/` resamples the rows and lets many trees vote,
`chance/` gives p-values, `pairs/` finds features that only tell together, and `unseen/` keeps test rows apart.
"""
