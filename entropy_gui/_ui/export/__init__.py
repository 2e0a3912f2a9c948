"""Pictures, and the ways in which anything leaves the window."""
