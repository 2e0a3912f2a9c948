"""Choose the interface language, and translate messages when they are shown."""

import gettext
import io
import locale
import os
import plistlib
import re
import struct
import sys
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path

from entropy_gui._home import home

LANGUAGE_NAMES = {"en": "English", "zh": "中文"}  # each in its own language, so never translated
LANGUAGES = tuple(LANGUAGE_NAMES)
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_language = "en"


def language() -> str:
    return _language


def system_language() -> str:
    """Return the locale for messages, in POSIX's order. Windows names it in words, and only through getlocale."""
    chosen = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"))
    return (
        next(filter(None, chosen), "")
        or (sys.platform == "darwin" and _macos_language())  # there, LANG is unset or a terminal's guess
        or os.environ.get("LANG")
        or (sys.platform == "win32" and locale.getlocale()[0])
        or ""
    )


def _macos_language() -> str:
    """Return the first preferred language in System Settings. QLocale has it too, but a report loads no Qt."""
    try:
        settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
        tag: str = settings["AppleLanguages"][0]
    except (OSError, ValueError, LookupError):
        return ""
    # A tag ends in the region where its user lives, as in zh-Hans-GB, so only the script tells which Chinese it is.
    return {"zh-Hans": "zh_CN", "zh-Hant": "zh_TW"}.get(tag[:7], tag.replace("-", "_"))


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    source = files("entropy_gui").joinpath("_locale", f"{code}.po").read_bytes()
    kept = home() / f"{code}-{zlib.crc32(source):08x}.mo"  # so it can never fall behind its source
    with suppress(OSError, struct.error), kept.open("rb") as file:
        return gettext.GNUTranslations(file)
    from babel.messages import mofile, pofile  # slow to load, and needed only when the catalog has changed

    mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(io.BytesIO(source)))
    with suppress(OSError):  # compiling takes a fifth of a second, which is then spent at every start
        for older in home().glob(f"{code}-*.mo"):
            older.unlink()
        home().mkdir(parents=True, exist_ok=True)
        kept.write_bytes(compiled.getvalue())
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def fill(template: str, values: Mapping[str, object]) -> str:
    """Replace each {name}. Unlike str.format this is safe on templates from saved files and lessons."""

    def spell(match: re.Match[str]) -> str:
        value = values.get(match[1], match[0])
        return f"{value:,}" if isinstance(value, int) else str(value)

    return _PLACEHOLDER.sub(spell, template)


def _(message: str, /, **values: object) -> str:
    text = _catalog(_language).gettext(message) if message else ""
    return fill(text, values) if values else text


@cache
def _twins() -> dict[str, list[str]]:
    """Map the words with which each message starts to the same message in the other language, both ways round."""
    twins: dict[str, list[str]] = {}
    for english, chinese in vars(_catalog("zh"))["_catalog"].items():  # gettext has no public way to list them
        if english and isinstance(english, str):
            for message, twin in ((english, chinese), (chinese, english)):
                twins.setdefault(_leading_words(message), []).append(_PLACEHOLDER.sub("", twin))
    return twins


def _leading_words(text: str) -> str:
    """Return what comes before any value that is filled in, as “Target” does in “Target: {name}”."""
    return re.split(r"[:：]\s*[{\d]|: (?=\S+$)|  |…", text)[0]


def in_other_language(text: str) -> list[str]:
    """Return the messages that say in the other language what a title or a menu entry says in one."""
    return _twins().get(_leading_words(text), [])


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Return the form that fits n, which the message can show as {n}."""
    return fill(_catalog(_language).ngettext(singular, plural, n), {"n": n, **values})


def sentences(texts: Iterable[str]) -> str:
    """Join sentences into a paragraph, without the empty ones. A Chinese full stop needs no space after it."""
    return ("" if _language == "zh" else " ").join(filter(None, texts))


def N_(message: str) -> str:
    """Mark a message for the catalog; it is translated where it is shown."""
    return message


@dataclass(frozen=True)
class Text:
    """A message is kept as data, so that it follows a later change of language."""

    message: str
    values: Mapping[str, str | int] = field(default_factory=dict)
    plural: str = ""

    def __str__(self) -> str:
        if self.plural:
            return fill(_catalog(_language).ngettext(self.message, self.plural, int(self.values["n"])), self.values)
        return _(self.message, **self.values)


def later(message: str, /, **values: str | int) -> Text:
    return Text(message, values)


def nlater(singular: str, plural: str, n: int, /, **values: str | int) -> Text:
    return Text(singular, {"n": n, **values}, plural)
