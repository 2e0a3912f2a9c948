"""How the strip draws the rows themselves: as marks, as bars when they are many, or as dots for a measured target."""
