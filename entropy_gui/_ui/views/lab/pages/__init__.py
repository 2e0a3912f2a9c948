"""Draw the figures of the lab's pages: the bag, drawing from it, twenty questions, and the joint table."""
