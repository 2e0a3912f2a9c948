"""Imports NumPy without its AVX-512 code. This must happen before anything else imports it.

Ranking is mostly sorting, and on AMD's Zen 4 the AVX-512 sort takes nine times as long as the AVX2 one.
"""

import importlib
import os
import warnings

_DISABLE, _ENABLE = "NPY_DISABLE_CPU_FEATURES", "NPY_ENABLE_CPU_FEATURES"


def start_numpy() -> None:
    if _DISABLE in os.environ or _ENABLE in os.environ:
        return
    os.environ[_DISABLE] = "X86_V4 AVX512_ICL AVX512_SPR"
    try:
        with warnings.catch_warnings(action="ignore", category=ImportWarning):  # other processors lack these names
            importlib.import_module("numpy")
    finally:
        del os.environ[_DISABLE]
