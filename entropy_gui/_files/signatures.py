"""The first bytes of packed files. They tell more than a name does: many an ".xls" is text."""

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
WORKBOOKS = ZIP, b"\xd0\xcf\x11\xe0"
