"""Bytes in any encoding to UTF-8 with plain line feeds."""

import codecs
import io

import chardet

from entropy_gui._errors import UserError
from entropy_gui._i18n import _, language, later
from entropy_gui._sandbox.data.table import Note
from entropy_gui._scoring.progress import Progress

_CANDIDATES = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030")
_STEP = 2**20


def detect_encoding(data: bytes) -> str:
    # With cp1252 on offer, a GBK file that holds only a few Chinese words passes for Western text.
    regional = "gb18030" if language() == "zh" else "cp1252"
    encoding = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings={*_CANDIDATES, regional},
        no_match_encoding=regional,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UserError(
            _("The file is neither text nor a workbook."),
            _("Open a CSV, text, .xlsx, .xls or .ods file. If this one is text, choose its encoding."),
        )
    return encoding


def encoding_notes(guess: str) -> list[Note]:
    if guess.startswith(("ascii", "utf")):
        return []
    familiar = {"cp1252": "Windows-1252", "gb18030": "GBK (GB18030)"}.get(guess, guess)
    return [Note(later("The encoding was taken to be {encoding}.", encoding=familiar), "encoding")]


def to_utf8(data: bytes, encoding: str, whole: bool, progress: Progress) -> bytes | bytearray:
    """`whole` is false for the start of a file, which may end inside a character."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    text = bytearray()
    for start in range(0, len(data), _STEP):
        progress(start / len(data))
        try:
            piece = decoder.decode(data[start : start + _STEP], final=whole and start + _STEP >= len(data))
            text += piece.encode()
        except UnicodeError as error:
            before = error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
            line = text.count(b"\n") + before + 1
            raise UserError(
                _("Line {line} is not {encoding} text.", line=str(line), encoding=encoding),
                _("Choose another encoding, or save the file as UTF-8."),
            ) from error
    return text
