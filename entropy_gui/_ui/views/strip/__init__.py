"""The strip: one feature's marks, cuts and curve."""
