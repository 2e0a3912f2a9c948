"""Read tables, save sandboxes and write reports."""
