"""The panel beside the tree, with its accuracy, its size curve and the current node. Start with `panel`."""
