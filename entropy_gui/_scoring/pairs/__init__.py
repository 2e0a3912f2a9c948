"""Features that tell more together than apart."""
