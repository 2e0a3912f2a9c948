"""The entropy lab, without its pictures. `bags.py` is the place to start, and each experiment has a module."""
