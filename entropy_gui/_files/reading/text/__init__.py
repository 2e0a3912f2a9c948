"""Read delimited text: its encoding, its separator and quotes, and its rows as a grid."""
