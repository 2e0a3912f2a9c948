"""Show the tree's accuracy, its size curve and the current node beside it. Start with `panel`."""
