"""Keys as this system has them. Commands name a PC's keys, and on macOS Qt itself takes Ctrl to mean ⌘."""

import sys

# A Mac's key marked delete is Qt's Backspace, and most Macs have no other. Going up is then ⌘↑, as in Finder.
_ON_MACOS = {"Del": ("Backspace", "Del"), "Backspace": ("Ctrl+Up",)}


def native_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    if sys.platform != "darwin":
        return keys
    return tuple(native for key in keys for native in _ON_MACOS.get(key, (key,)))


def control_key_name() -> str:
    return "⌘" if sys.platform == "darwin" else "Ctrl"
