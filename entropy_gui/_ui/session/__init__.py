"""Keep what the window holds while it runs: the document, background jobs, recovery and the lesson in play."""
