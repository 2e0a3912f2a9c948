"""Tell a file's format by its first bytes. They tell more than a name does: many an ".xls" is text."""

import re
from enum import Enum

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
HEAD_BYTES = 512  # enough for every signature


class BinaryFormat(Enum):
    """These formats other than text can be read. No signature may be a plausible start of a header."""

    ZIP = re.escape(ZIP)  # an .xlsx or .ods workbook, or an archive
    OLD_WORKBOOK = rb"\xd0\xcf\x11\xe0"
    PARQUET = rb"PAR1\x15"
    ARROW = rb"ARROW1\0"
    SPSS = rb"\$FL[23]"
    SPSS_PORTABLE = rb".{40}ASCII SPSS PORT FILE"
    STATA = rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"
    SAS = rb"\0{12}\xc2\xea\x81[\x60\x63]"
    SAS_TRANSPORT = rb"HEADER RECORD\*{7}LIB"


def binary_format(data: bytes) -> BinaryFormat | None:
    return next((each for each in BinaryFormat if re.match(each.value, data, re.DOTALL)), None)
