"""Draw the strip's rows as marks, as bars when they are many, or as dots for a measured target."""
