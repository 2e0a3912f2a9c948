"""Name and recognise keys as this system has them. Commands name a PC's keys; on macOS Qt takes Ctrl to mean ⌘."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

# A Mac's key marked delete is Qt's Backspace, and most Macs have no other. Going up is then ⌘↑, as in Finder.
_ON_MACOS = {"Del": ("Backspace", "Del"), "Backspace": ("Ctrl+Up",)}
_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


def key_name(key: str) -> str:
    """Name a key as it is printed on the keyboard. Qt spells the arrows out, and clumsily in Chinese."""
    *modifiers, last = key.split("+")
    printed = "+".join([*modifiers, _ARROWS.get(last, last)])
    return QKeySequence(printed).toString(QKeySequence.SequenceFormat.NativeText)


def native_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    if sys.platform != "darwin":
        return keys
    return tuple(native for key in keys for native in _ON_MACOS.get(key, (key,)))


def is_command(event: QKeyEvent) -> bool:
    """Return whether the keys that are held make this a command, and not a way of typing a character."""
    modifier = Qt.KeyboardModifier
    held = event.modifiers() & (modifier.ControlModifier | modifier.AltModifier | modifier.MetaModifier)
    if sys.platform == "darwin":  # Qt's Alt is the Option key, which types é, ß and @.
        return bool(held) and held != modifier.AltModifier
    is_alt_gr = held == modifier.ControlModifier | modifier.AltModifier  # This is how Windows reports AltGr.
    return bool(held) and not (is_alt_gr and event.text().isprintable() and event.text())


def control_key_name() -> str:
    return "⌘" if sys.platform == "darwin" else "Ctrl"
