"""Reading tables, saving sandboxes and writing reports."""
