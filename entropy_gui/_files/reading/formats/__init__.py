"""Read tables in formats other than delimited text and workbooks. A library parses each, and gives a `Grid`."""
