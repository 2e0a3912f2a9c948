"""Apply the tree to another table, and show its rows with the tree's answers."""
