"""Put the numbers into words: the working, the rules and short phrases."""
