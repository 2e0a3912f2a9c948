"""Save and open the .entropy file, which docs/files.md describes."""

from entropy_gui._files.saved.archive import SUFFIX, fingerprint, is_saved, load, load_contents, save
from entropy_gui._files.saved.contents import Contents

__all__ = ["SUFFIX", "Contents", "fingerprint", "is_saved", "load", "load_contents", "save"]
