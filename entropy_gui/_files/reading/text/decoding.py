"""Convert bytes in any encoding to UTF-8 with plain line feeds."""

import codecs
import io
import locale
import re

import chardet

from entropy_gui._errors import UserError
from entropy_gui._files.reading.text.dialect import Utf8
from entropy_gui._i18n import _, language, later, system_language
from entropy_gui._sandbox.data.table import Note
from entropy_gui._scoring.progress import Progress

_CANDIDATES = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")
_CODE_PAGES = {
    "cp950": "zh_(TW|HK|MO|Hant)",
    "cp932": "ja",
    "cp949": "ko",
    "cp874": "th",
    "cp1250": "pl|cs|sk|hu|sl|hr|bs|ro|sq",
    "cp1251": "ru|uk|be|bg|sr|mk|kk|ky|mn",
    "cp1253": "el",
    "cp1254": "tr|az",
    "cp1255": "he",
    "cp1256": "ar|fa|ur",
    "cp1257": "lt|lv|et",
}
_FAMILIAR_NAMES = {"gb18030": "GBK (GB18030)", "cp950": "Big5", "big5hkscs": "Big5", "cp932": "Shift-JIS"}
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_STEP = 2**20


def _system_code_page() -> str | None:
    """Return the encoding that Excel writes on this system. Windows tells it; elsewhere the language does."""
    if (code_page := locale.getencoding()) in _CODE_PAGES:
        return code_page
    name = system_language()
    return next((page for page, languages in _CODE_PAGES.items() if re.match(f"({languages})(?![a-z])", name)), None)


def detect_encoding(data: bytes) -> str:
    # With cp1252 on offer, a GBK file that holds only a few Chinese words passes for Western text.
    usual = "gb18030" if language() == "zh" else "cp1252"
    regional = _system_code_page() or usual
    data = data[:_STEP] if data.isascii() else data  # the rest would be more of the same
    if len(data) <= _STEP and b"\0" not in data:  # else a control character or two make a short table count as binary
        data = data.translate(None, _CONTROLS)
    encoding = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings={*_CANDIDATES, usual, regional},
        no_match_encoding=regional,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UserError(
            _("The file is neither text nor a table in a known format."),
            _("Export the table as CSV and open that. If this file is text, choose its encoding."),
        )
    return encoding


def encoding_notes(guess: str, text: Utf8) -> list[Note]:
    if guess.startswith(("ascii", "utf")) or text.isascii():  # a control character makes chardet pass over ASCII
        return []
    familiar = _FAMILIAR_NAMES.get(guess, guess.replace("cp", "Windows-"))
    return [Note(later("The encoding was taken to be {encoding}.", encoding=familiar), "encoding")]


def to_utf8(data: bytes, encoding: str, whole: bool, progress: Progress) -> Utf8:
    """Decode the bytes. `whole` is false for the start of a file, which may end inside a character."""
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
