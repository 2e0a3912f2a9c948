"""Parts that several views are built from."""
