"""Fill the Jinja2 templates in `templates/`. Every value is escaped, so the user's text can never become markup."""

from functools import cache
from typing import TYPE_CHECKING

from entropy_gui._i18n import _, language, ngettext, sentences
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._version import __version__

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def environment() -> "Environment":
    import jinja2  # slow to load

    made = jinja2.Environment(
        loader=jinja2.PackageLoader("entropy_gui._files.export"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.globals.update(_=_, ngettext=ngettext, language=language, version=__version__)
    made.filters.update(percent=percent, sentences=sentences)
    return made


def render(template: str, **values: object) -> str:
    """Return an HTML page that needs no other file, font or script."""
    return environment().get_template(template).render(values)
