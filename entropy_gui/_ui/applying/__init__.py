"""Apply to another table: the command, and the window that shows the rows with the tree's answers."""
