"""Work out the entropy lab's numbers. Start at `bags.py`; each experiment has a module."""
