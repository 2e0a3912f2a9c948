"""Export the tree as SQL or pandas code, and the working as a short Python program.

Start at tree_code.py. Each column that the tree asks about gets a *recipe* (recipes.py): a few steps that both SQL and
pandas can take to read its cells. A recipe is checked against the program's own reader, and a cell that it does not
cover makes the query give NULL and the pandas code raise an error. The code never guesses.
"""
