"""Read one key of a lesson file, so that a slip in it is reported under that key's name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from entropy_gui._errors import UserError
from entropy_gui._files.settings import values
from entropy_gui._i18n import _

Toml = Mapping[str, Any]
# A file can give any key a value of any type, and these are what Python raises when such a value is used.
SLIPS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, RecursionError)


@contextmanager
def reading_key(key: str) -> Iterator[None]:
    """Turn whatever goes wrong inside into a UserError that starts with the key."""
    try:
        yield
    except UserError as error:
        raise UserError(_("{setting}: {problem}", setting=key, problem=error.headline), error.advice) from error
    except SLIPS as error:
        raise UserError(_("The value of {key} is not of the right kind.", key=key)) from error


def flag_of(given: Toml, key: str, default: bool = False) -> bool:
    with reading_key(key):
        return values.truth(given.get(key, default))
