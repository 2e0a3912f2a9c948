"""Show every column at a glance: how it was read, and what it tells about the target."""
