"""The .entropy file. docs/format.md describes it."""

from entropy_gui._files.saved.archive import SUFFIX, fingerprint, is_saved, load, save

__all__ = ["SUFFIX", "fingerprint", "is_saved", "load", "save"]
