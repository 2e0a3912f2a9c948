"""Give a lecture, with the stage in large type and panels that can be brought in beside it."""
