"""The splits of one feature at one node."""
