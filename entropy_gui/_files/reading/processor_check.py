"""Import polars, or say what to install on a processor that polars would crash on."""

import warnings
from importlib import import_module

from entropy_gui._errors import UserError
from entropy_gui._i18n import _

with warnings.catch_warnings():
    warnings.filterwarnings("error", "Missing required CPU features", RuntimeWarning)  # given before the crash
    try:
        import_module("polars")
    except RuntimeWarning as warning:
        raise UserError(
            _("This processor lacks instructions, such as AVX2, that the table reader polars is built with."),
            _("Run {command} to get a build without them, then start again.", command='pip install "polars[rtcompat]"'),
        ) from warning
