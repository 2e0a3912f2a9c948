"""Declare the commands and menus that grow, prune and arrange the tree. `menus` lists them all."""
