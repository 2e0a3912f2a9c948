"""Follow Quinlan's C4.5 (release 8), as Weka's J48 has it: `choosing.py` picks each split, and `pruning.py` prunes."""
