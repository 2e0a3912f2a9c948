"""Show one feature's marks, cuts and curve as a strip."""
