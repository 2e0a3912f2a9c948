"""Those numbers in words: the working, rules and short phrases."""
