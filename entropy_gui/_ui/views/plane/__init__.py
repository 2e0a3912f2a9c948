"""Show the rows by two features, over the regions of the tree."""
